model_written: true
title: Перейдите с Terraform на OpenTofu
summary: Передайте работающий проект OpenTofu, не тронув ни одного ресурса, и узнайте, где кончается путь назад.

introduction: |
  OpenTofu — форк Terraform с открытым исходным кодом. Он читает те же файлы, запускает те же
  провайдеры, и у него [почти те же команды](article:terraform-and-opentofu), только под именем `tofu`.

  Пекарня хочет перейти на него, потому что OpenTofu умеет шифровать состояние. Её ресурсы уже работают,
  так что пересоздавать их нельзя. Здесь установлены обе программы.

steps:
  - id: baseline
    title: Начните с пустого плана
    text: |
      Если первый план OpenTofu покажет изменение, вы должны быть уверены, что причина — в переходе.
      Поэтому убедитесь, что у Terraform не осталось дел:

      ```sh run
      terraform plan
      ```

      Дела остались: кто-то изменил часы работы и не применил правку. Новые часы верны, так что
      **примените их**.

      Затем сохраните копию состояния — единственного файла, который заново не напишешь:

      ```sh run
      cp terraform.tfstate before-tofu.tfstate
      ```

      В настоящем проекте всё это делают в отдельной ветке, а команду просят пока ничего не применять.
    hints:
      - Выполните `terraform apply` и ответьте `yes`.
      - Порядок важен. Если вы скопировали состояние до применения, скопируйте его ещё раз.
    success: Файлы, состояние и облако совпадают, и у вас есть копия состояния.
    messages:
      - Скопируйте состояние после применения. Более ранняя копия уже устарела.

  - id: switch
    title: Пусть план построит OpenTofu
    text: |
      Ничего не меняя, попробуйте другую программу:

      ```sh run
      tofu plan
      ```

      Своего провайдера она не находит. Для Terraform `hashicorp/aws` — сокращение от
      `registry.terraform.io/hashicorp/aws`, а у OpenTofu другой реестр. Отложите то, что скачал
      Terraform, **инициализируйте папку с помощью `tofu`** и повторите план.

      ```sh run
      mv .terraform .terraform.bak
      ```

      Флаг `-upgrade` не нужен. Он сменил бы заодно и версию провайдера, а менять лучше что-то одно.
      После этого загляните в lock-файл:

      ```sh run
      grep -A1 '^provider' .terraform.lock.hcl
      ```
    hints:
      - Все знакомые вам команды называются в OpenTofu так же.
      - Выполните `tofu init`, затем `tofu plan`. Он должен сообщить `No changes`.
    success: OpenTofu прочитал состояние Terraform и не нашёл, что менять. Если бы нашёл, здесь следовало бы остановиться.
    messages:
      - OpenTofu не установил свой провайдер. Выполните `tofu init`.

  - id: apply
    title: Внесите небольшое изменение через OpenTofu
    text: |
      До сих пор OpenTofu только читал состояние. Пусть его первая запись будет небольшой:

      ```hcl file=phone.tf
      resource "aws_ssm_parameter" "phone" {
        name           = "/bakery/phone"
        type           = "String"
        insecure_value = "555-0142"
      }
      ```

      **Примените это через OpenTofu.** В плане будут знакомые [символы](article:plan-symbols). Затем
      сравните, кто записал каждое состояние и с чьим провайдером:

      ```sh run
      grep -oE '"terraform_version": ?"[^"]*"|registry[a-z.]*' before-tofu.tfstate terraform.tfstate
      ```
    hints:
      - Пальцы сами наберут `terraform`. Нужная команда — `tofu apply`.
      - Если вы снова запускали `terraform init`, перед применением выполните `tofu init`.
    success: Переход завершён. Теперь состояние ведёт OpenTofu, хотя формат и имя файла остались прежними.
    messages:
      - Последним состояние записал Terraform. Выполните `tofu init`, затем `tofu apply`.

  - id: back
    title: Отрепетируйте возвращение
    text: |
      Можно ли ещё вернуться? Для этого есть два состояния: текущее и ваша копия. Предскажите, какое
      из них устроит Terraform. Оба плана только читают.

      ```sh run
      terraform init && terraform plan
      ```

      ```sh run
      terraform plan -state=before-tofu.tfstate
      ```

      Теперь **выберите**: оставьте нужное состояние в `terraform.tfstate` и закончите обычным
      `terraform plan` без изменений.
    hints:
      - Какое из двух знает о номере телефона?
      - Оставьте текущее состояние. Если вы записали поверх него старое, нажмите **Начать шаг заново**.
    success: Terraform читает то, что записал OpenTofu. А копия состояния годится лишь до следующего применения.
    messages:
      - Копия сделана до появления номера телефона и ничего о нём не знает. Нажмите «Начать шаг заново», чтобы вернуть текущее состояние.
      - Terraform снова нужен его собственный провайдер. Выполните `terraform init`.
    quizzes:
      - question: Что Terraform сделал бы со старой копией?
        options:
          Nothing, as no resource has changed: Ничего, ведь ресурсы не менялись
          Try to create the phone parameter, which already exists: Попытался бы создать параметр с телефоном, который уже есть
          Destroy the phone parameter: Удалил бы параметр с телефоном

  - id: encrypt
    title: Зашифруйте состояние
    text: |
      Секретный код от кассы лежит в состоянии открытым текстом. Вот возможность, ради которой пекарня всё
      затеяла. Она описана в файле `.tofu`, а такие читает только OpenTofu:

      ```hcl file=encryption.tofu
      variable "passphrase" {
        type      = string
        sensitive = true
      }

      terraform {
        encryption {
          key_provider "pbkdf2" "main" {
            passphrase = var.passphrase
          }
          method "aes_gcm" "main" {
            keys = key_provider.pbkdf2.main
          }
          method "unencrypted" "old" {}

          state {
            method = method.aes_gcm.main
            fallback {
              method = method.unencrypted.old
            }
          }
        }
      }
      ```

      `fallback` позволяет OpenTofu в последний раз прочитать открытое состояние. При применении оно
      будет записано уже зашифрованным:

      ```sh run
      export TF_VAR_passphrase=seven-seeded-sourdough; tofu init && tofu apply
      ```

      Посмотрите, что теперь скажет о состоянии Terraform и где код ещё можно прочитать:

      ```sh run
      terraform state list; grep -l crumbs *.tfstate*
      ```

      Доведите дело до конца. **Удалите блок `fallback`**, чтобы открытое состояние больше не
      принималось, и **удалите каждую копию состояния**, которая выдаёт код.

      > [!WARNING]
      > Потеряете парольную фразу — потеряете состояние.
    hints:
      - Сначала примените, потом удаляйте `fallback`. Иначе OpenTofu не сможет прочитать открытое состояние, чтобы его зашифровать.
      - Шифрование не затрагивает копию, сделанную в первом шаге. Удалите все файлы, которые перечислил `grep`.
    success: Состояние зашифровано, и ни один ресурс не тронут. Terraform сюда за вами не последует, пока OpenTofu не расшифрует состояние обратно.
    messages:
      - Состояние всё ещё хранится открытым текстом. Выполните `tofu apply`, пока блок `fallback` на месте.
      - Удалите только блок `fallback`, а остальное в `encryption.tofu` оставьте.
      - В одной из копий состояния код от кассы всё ещё лежит открытым текстом. Удалите её.

recap: |
  Переход — это пустой план, копия состояния, `tofu init` и ещё один пустой план. Путь назад был открыт,
  пока вы не воспользовались тем, что есть [только у одного из двух](article:terraform-and-opentofu).

commands:
  tofu init: Устанавливает провайдеры из реестра OpenTofu и переписывает lock-файл.
  tofu plan: После перехода не должен показывать изменений.
  tofu apply: Вносит изменения и записывает состояние от имени OpenTofu.

concepts:
  Форк: OpenTofu начался как копия кода Terraform. В новых возможностях они расходятся.
  Шифрование состояния: Возможность OpenTofu. Terraform такое состояние прочитать не может.
