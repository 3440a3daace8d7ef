model_written: true
title: Przeczytaj plan w OpenTofu
summary: Wywołaj po kolei każdy z czterech symboli planu, a potem wyłap dwie wpadki w cudzej zmianie.

introduction: |
  Opiekujesz się chmurą małej księgarni: dwiema grupami logów i dwoma bucketami, opisanymi
  w `main.tf`. Te zasoby już istnieją.

  **Plan** porównuje ten plik ze stanem i z samą chmurą, po czym wylicza, co trzeba zrobić, żeby
  się zgadzały. Zna twój kod, ale nie twoje zamiary, i jest ostatnią okazją, by zauważyć różnicę.

  W tej lekcji używasz OpenTofu, czyli polecenia `tofu`. Plany Terraforma czyta się tak samo.

steps:
  - id: create
    title: Utwórz zasoby i poznaj nieznaną wartość
    text: |
      Sklep potrzebuje tematu SNS do ogłaszania zamówień oraz parametru, który powie aplikacji,
      gdzie ten temat jest.

      ```hcl file=orders.tf
      resource "aws_sns_topic" "orders" {
        name = "orders"
      }

      resource "aws_ssm_parameter" "order_topic" {
        name           = "/bookshop/order-topic"
        type           = "String"
        insecure_value = aws_sns_topic.orders.arn
      }
      ```

      ARN to adres, który AWS nadaje zasobowi. Nie jest tajny, więc trafia do `insecure_value`,
      którego plan nie ukrywa.

      ```sh run
      tofu plan
      ```

      Oba zasoby mają znak `+`: zostaną **utworzone**. Część atrybutów ma wartość, a przy innych
      stoi `(known after apply)`. Odpowiedz na tej podstawie na pytanie, a potem zastosuj plan
      i wpisz `yes`.

      ```sh run
      tofu apply
      ```
    hints:
      - Patrz na prawo od każdego `=` w planie. Te same wartości pokazuje panel **Plan**.
      - To, co wpisano w pliku, jest znane. To, co AWS dopiero nada, nie jest, podobnie jak wszystko, co z tego skopiowano.
    success: Przybyły dwa zasoby. OpenTofu najpierw utworzyło temat, bo parametr potrzebował jego ARN.
    quizzes:
      - question: Które wartości były w planie nieznane? Zaznacz wszystkie.
        options:
          The topic's `name`: "`name` tematu"
          The topic's `arn`: "`arn` tematu"
          The parameter's `name`: "`name` parametru"
          The parameter's `insecure_value`: "`insecure_value` parametru"
    messages:
      - Wartość jest nieznana, jeśli AWS dopiero ją wybierze albo jeśli jest kopią takiej wartości.

  - id: update
    title: Zaktualizuj w miejscu
    text: |
      Logi aplikacji znikają po tygodniu, czyli za szybko. W `main.tf` wprowadź dwie zmiany
      w grupie logów `app`:

      - niech przechowuje logi przez **30** dni;
      - usuń jej tag `Temporary`, a `Team` zostaw.

      Coś usuwasz. Czy plan policzy cokolwiek jako „to destroy”?

      ```sh run
      tofu plan
      ```

      Symbol przed słowem `resource` mówi o losie całego zasobu. Tutaj to `~`, czyli
      **aktualizacja w miejscu**: grupa zostaje razem z logami. Symbole położone głębiej dotyczą
      pojedynczych atrybutów, a `->` prowadzi od starej wartości do nowej.

      Gdy wiersz `Plan:` podaje `0 to add, 1 to change, 0 to destroy`, zastosuj plan.

      ```sh run
      tofu apply
      ```
    hints:
      - Obie zmiany są w pierwszym bloku `main.tf`. Nie ruszaj jego `name`.
      - Ustaw `retention_in_days = 30`, usuń wiersz `Temporary = "yes"` i zastosuj plan.
    success: Ta sama grupa logów ma nowe ustawienia. `-` wewnątrz zasobu usuwa tylko ten jeden wiersz.
    messages:
      - Grupa logów została usunięta razem z logami. Do tej zmiany wystarczy `~`.

  - id: destroy
    title: Usuń jedną rzecz
    text: |
      Wiosenna wyprzedaż się skończyła, więc jej bucket, `bookshop-spring-sale`, może zniknąć.

      Konfiguracja wylicza to, co ma istnieć. Zmień `main.tf` tak, żeby ten bucket istnieć nie miał,
      i uruchom plan.

      ```sh run
      tofu plan
      ```

      `-` przed `resource` oznacza **usunięcie**. Tuż nad nim plan podaje powód:

      ```plan
        # aws_s3_bucket.sale will be destroyed
        # (because aws_s3_bucket.sale is not in configuration)
      ```

      Przy każdym takim `-` zatrzymaj się i zapytaj, czy chodziło właśnie o ten zasób. W drugim
      buckecie są okładki książek. Jeśli plan wymienia tylko wyprzedaż, zastosuj go.

      ```sh run
      tofu apply
      ```
    hints:
      - "`tofu destroy` to złe narzędzie: usuwa wszystko, co jest w stanie."
      - Usuń cały blok `resource "aws_s3_bucket" "sale"`, aż po klamrę zamykającą, i zastosuj plan.
    success: Bucketa już nie ma. Wystarczyło skasować kilka wierszy tekstu.
    messages:
      - Usunięto więcej niż bucket wyprzedaży.
      - >-
        Bucket wyprzedaży nadal jest w AWS. Usuń jego blok i zastosuj plan. Jeśli zniknął tylko ze
        stanu, OpenTofu jedynie o nim zapomniało: naciśnij „Zacznij krok od nowa”.

  - id: replace
    title: Zaplanuj zastąpienie
    text: |
      Nazwa tematu jest zbyt ogólna. W `orders.tf` zmień jego `name` na `new-orders`. Pierwszy
      wiersz bloku zostaw bez zmian.

      To jeden wiersz w jednym zasobie. Ilu zasobów dotknie plan? **Jeszcze go nie stosuj.**

      ```sh run
      tofu plan
      ```

      AWS nie umie zmienić nazwy tematu, więc symbolem jest `-/+`: **usuń, potem utwórz**.
      Subskrypcje, gdyby jakieś były, przepadłyby. Plan wskazuje winny wiersz:

      ```plan
      ~ name = "orders" -> "new-orders" # forces replacement
      ```

      Teraz znajdź drugi zasób, którego nikt nie edytował. **Graf** pokazuje, co je łączy.
    hints:
      - Zmień `name = "orders"`, a nie `"orders"` stojące po `resource "aws_sns_topic"`.
      - Przeczytaj w planie `insecure_value` parametru. Co stoi po `->` i skąd pochodzi ta wartość?
    success: Jedna edycja daje zastąpienie i aktualizację. Wiersz `Plan:` liczy zastąpienie dwa razy, jako utworzenie i jako usunięcie.
    quizzes:
      - question: Dlaczego plan dotyka parametru?
        options:
          All the resources in one file are replaced together: Wszystkie zasoby z jednego pliku są zastępowane razem
          It holds the topic's ARN, and the new topic's is not known yet: Zawiera ARN tematu, a ARN nowego tematu nie jest jeszcze znany
          Somebody has changed it by hand: Ktoś zmienił go ręcznie
    messages:
      - Zobacz, co plan mówi o `insecure_value` parametru.

  - id: unknown
    title: Zobacz to, czego plan nie mógł pokazać
    text: |
      `(known after apply)` to podpis in blanco. Plan obiecuje zapisać parametr, ale nie umie
      powiedzieć, co w nim będzie. Zanim się zgodzisz, prześledź więc odwołanie w kodzie, a potem
      obejrzyj wynik.

      ```sh run
      tofu apply
      ```

      Zwróć uwagę na kolejność: znika stary temat, pojawia się nowy i dopiero wtedy zmienia się
      parametr. W międzyczasie aplikacja ma adres tematu, który nie istnieje.

      ```sh run
      aws ssm get-parameter --name /bookshop/order-topic --query Parameter.Value
      ```

      > [!TIP] Gdy niewiadoma jest zbyt ważna
      > Jeśli nieznana byłaby trasa, polityka albo reguła zapory, podziel zmianę na dwie. Najpierw
      > utwórz nowy zasób. Drugi plan pokaże już prawdziwą wartość.
    hints:
      - Uruchom `tofu apply` bez opcji i odpowiedz `yes`.
      - Parametr podąża za tematem tylko wtedy, gdy jego wartością jest `aws_sns_topic.orders.arn`, bez cudzysłowu.
    success: Niewiadoma ma już wartość, a parametr wskazuje nowy temat.
    messages:
      - Parametr nie wskazuje jeszcze nowego tematu. Zastosuj cały plan.

  - id: review
    title: Przejrzyj cudzą zmianę
    text: |
      Ktoś z zespołu przepisał `main.tf` i prosi cię o zastosowanie zmiany:

      > Dodaje bucket na faktury i trzyma oba logi przez 90 dni. Nic więcej.

      ```sh run
      tofu plan
      ```

      W planie są wszystkie cztery [symbole](article:plan-symbols), a opis tłumaczy tylko dwa.
      [Przejrzyj plan](article:reviewing-a-plan): zacznij od wiersza `Plan:` i znajdź przyczynę
      każdego usunięcia.

      Poprawiaj `main.tf`, aż plan będzie robił to, co mówi opis, i nic więcej. Wtedy go zastosuj.

      ```sh run
      tofu apply
      ```
    hints:
      - Właściwy plan kończy się słowami `1 to add, 2 to change, 0 to destroy`.
      - Szukaj `forces replacement` oraz `not in configuration`. Plan pokazuje stare wartości, a właśnie ich potrzebujesz.
      - |
        Przywróć nazwę `/bookshop/audit`. Potem dodaj taki sam blok jak dawniej:
        `resource "aws_s3_bucket" "covers"` z `bucket = "bookshop-covers"` i `force_destroy = true`.
    success: Faktury mają swój bucket, a sklep nadal ma okładki i log audytu.
    messages:
      - Ta zmiana miała niczego nie usuwać. Popraw plik, zanim go zastosujesz.
      - Obie grupy logów mają zachować nazwy i trzymać logi przez 90 dni. Popraw plik, a potem go zastosuj.

recap: |
  Znasz już każdy symbol z własnych planów, a dzięki nim udało się zatrzymać dwie wpadki ukryte za
  uprzejmym opisem. Rób taki [przegląd](article:reviewing-a-plan) przed każdym `yes`, nawet po
  najmniejszej edycji.

commands:
  tofu plan: Pokazuje, co by się zmieniło, i niczego nie zmienia.
  tofu apply: Planuje, pyta o zgodę i wprowadza zmiany.

concepts:
  Utworzenie: Symbol `+`. Zasób jest w konfiguracji, ale jeszcze nie istnieje.
  Aktualizacja w miejscu: Symbol `~`. Zasób zostaje razem z zawartością.
  Usunięcie: Symbol `-`. Zasób jest w stanie, ale nie ma go już w konfiguracji.
  Zastąpienie: Symbol `-/+`. Przyczyną jest wiersz z dopiskiem `forces replacement`.
  Nieznana wartość: Widać ją jako `(known after apply)`. Wszystko, co się do niej odwołuje, też jest nieznane.
