model_written: true
title: Zastosuj dokładnie to, co przeszło przegląd
summary: Zapisz plan do pliku i zastosuj go. Potem zobacz, jak jeden plan się dezaktualizuje, a z drugiego wyciągnij sekret.

introduction: |
  Zwykłe `terraform apply` nie wykonuje planu przeczytanego dziesięć minut temu. Tworzy nowy, z tego,
  co jest teraz w plikach i w chmurze. Na własnym koncie testowym możesz po prostu przeczytać go
  jeszcze raz. W zespole jedna osoba zatwierdza plan, a potok CI stosuje go później.

  Tę lukę zamyka **zapisany plan**. W tej lekcji dzielisz konfigurację księgarni z zapracowanym
  zespołem i sprawdzasz, przed czym ten plik chroni, a co zdradza.

steps:
  - id: save
    title: Zapisz plan
    text: |
      W `main.tf` ustaw, żeby grupa logów przechowywała logi przez **30** dni. Potem utwórz plan
      i zapisz go do pliku. **Jeszcze go nie stosuj.**

      ```sh run
      terraform plan -out=logs.tfplan
      ```

      Ten plik nie jest tekstem. Podczas przeglądu czyta się go tak:

      ```sh run
      terraform show logs.tfplan
      ```

      Upewnij się, że zawiera jedną aktualizację i żadnego usunięcia. Właśnie to się zatwierdza.
    hints:
      - Plik zawiera konfigurację z chwili planowania. Po każdej edycji zapisz go ponownie.
      - Ustaw `retention_in_days = 30`, a potem uruchom `terraform plan -out=logs.tfplan`.
    success: W `logs.tfplan` jest jedna aktualizacja, a w chmurze nic się nie zmieniło.

  - id: apply
    title: Zastosuj plik, a nie folder
    text: |
      Twój plan zatwierdzono. Tymczasem do folderu trafił czyjś nieudany merge i `invoices.tf`
      zniknął. Zobacz, co zaproponowałoby teraz zwykłe apply:

      ```sh run
      terraform plan
      ```

      Tego nikt nie zatwierdził. Zastosuj zapisany plan. Nie pyta on o `yes`: zgodą jest podanie
      nazwy pliku.

      ```sh run
      terraform apply logs.tfplan
      ```

      Jedna zmiana i żadnego usunięcia. Plik ma własną kopię konfiguracji, więc folder nie miał
      znaczenia. Zagrożenie czeka jednak na następny plan, dlatego cofnij skutki merge'a:

      ```sh run
      git restore invoices.tf
      ```
    hints:
      - "Podaj nazwę pliku po `apply`. Jeśli Terraform pyta o `yes`, utworzył nowy plan: odpowiedz `no`."
      - Jeśli `logs.tfplan` został w tym kroku nadpisany, usuwa teraz bucket. Przywróć `invoices.tf` i zapisz plan ponownie.
    success: Zastosowano to, co zatwierdzono, a faktury są bezpieczne.
    messages:
      - Faktury przepadły. Zastosowano nowy plan, utworzony po nieudanym merge'u, a nie ten zatwierdzony.
      - Następny plan nie może ruszać faktur. Przywróć ich plik poleceniem `git restore invoices.tf`.
      - Zastosuj zapisany plik. Jeśli zmianę wprowadziło już zwykłe apply, naciśnij „Zacznij krok od nowa”.

  - id: stale
    title: Pozwól planowi się zdezaktualizować
    text: |
      Audytorzy chcą więcej. W `main.tf` ustaw przechowywanie logów na **90** dni i zapisz nowy plan:

      ```sh run
      terraform plan -out=logs.tfplan
      ```

      Gdy plan czeka na zatwierdzenie, ktoś z zespołu stosuje zmianę w zupełnie innym zasobie.
      Naciśnij **Przepuść cudze apply**.

      Te dwie zmiany nie mają ze sobą nic wspólnego. Czy twój plan da się jeszcze zastosować?

      ```sh run
      terraform apply logs.tfplan
      ```

      ```plan
      Error: Saved plan is stale
      ```

      Stan ma numer seryjny, który rośnie przy każdej jego zmianie. Zapisany plan pamięta ten numer
      i zostaje odrzucony, gdy numer jest już inny. Nie obejdzie tego żadna opcja. W tym kroku
      chodzi właśnie o ten błąd.
    actions:
      Let a colleague apply first: Przepuść cudze apply
    hints:
      - "Kolejność ma znaczenie: edycja, zapisanie planu, przycisk, zastosowanie pliku."
      - Jeśli twoje apply przeszło, cudze było za wcześnie albo za późno. Zapisz plan ponownie, znów naciśnij przycisk i zastosuj plik.
    success: Terraform odrzucił plan utworzony dla starszego stanu i niczego nie zmienił.
    messages:
      - Cudzego apply jeszcze nie było. Zapisz swój plan, a potem naciśnij „Przepuść cudze apply”.

  - id: again
    title: Zaplanuj od nowa i znajdź martwe pole
    text: |
      Jedynym lekarstwem na nieaktualny plan jest nowy plan i nowy przegląd. Zapisz go i przeczytaj:

      ```sh run
      terraform plan -out=logs.tfplan
      ```

      Tym razem ktoś omija Terraforma i w konsoli AWS ustawia retencję na 365 dni. Naciśnij
      **Zmień retencję ręcznie**.

      Czy twój plan znów zostanie odrzucony? Spróbuj i zapytaj AWS o wynik:

      ```sh run
      terraform apply logs.tfplan
      ```

      ```sh run
      aws logs describe-log-groups --query 'logGroups[].retentionInDays'
      ```

      > [!DETAILS] Dlaczego tak się stało?
      > Ręczna zmiana nie dotyka stanu, więc numer seryjny zostaje ten sam. A stosowanie zapisanego
      > planu nie zaczyna się od ponownego odczytu chmury. Plik ustala, co zrobi Terraform, ale nie
      > zatrzymuje świata wokół. Stosuj więc plan wkrótce po jego utworzeniu.
    actions:
      Change the retention by hand: Zmień retencję ręcznie
    hints:
      - Zapisz plan, naciśnij przycisk, a potem zastosuj plik.
      - Jeśli AWS nadal podaje 365, twój plan nie zapisał retencji po naciśnięciu przycisku. Zapisz nowy plan i zastosuj go.
    success: Logi są przechowywane przez 90 dni. Zapisany plan zauważa inne apply, ale nie ręczne zmiany.
    quizzes:
      - question: Co zapisany plan robi z ręczną zmianą tego samego ustawienia?
        options:
          It is refused as stale: Zostaje odrzucony jako nieaktualny
          It keeps the change, and warns of it: Zachowuje ją i ostrzega o niej
          It overwrites the change, with no warning: Nadpisuje ją bez ostrzeżenia
    messages:
      - Logi nie są przechowywane przez 90 dni. Zapisz nowy plan i zastosuj ten plik.
      - Porównaj ustawione ręcznie 365 dni z tym, co AWS podaje po twoim apply.

  - id: secret
    title: Znajdź sekret w planie
    text: |
      Ktoś z zespołu dodał `payments.tf` i przysłał ci do przeglądu `payments.tfplan`. Ten plan
      zapisuje klucz do systemu płatności sklepu. Nie wolno ci znać tego klucza, więc jego zmienną
      oznaczono jako `sensitive`.

      ```sh run
      terraform show payments.tfplan
      ```

      Wartość jest ukryta. Terraform umie jednak zastosować ten plik, nie pytając o klucz, więc klucz
      musi być w środku. Plan to archiwum zip, bez żadnego szyfrowania:

      ```sh run
      unzip -l payments.tfplan
      ```

      Zawiera zmiany, konfigurację i cały stan. Terraform wypisze go też jako JSON, dla innych
      programów. Oto jego części:

      ```sh run
      terraform show -json payments.tfplan | jq keys
      ```

      Zmień to, co stoi po `jq`, żeby zajrzeć do najbardziej obiecującej części, i znajdź klucz.
    hints:
      - Klucz trafił do planu przez zmienną. `jq .NAZWA` wypisuje część o nazwie `NAZWA`.
      - Uruchom `terraform show -json payments.tfplan | jq .variables`.
    success: Wystarczyło jedno polecenie, bez żadnego hasła. `sensitive` ukrywa wartość na ekranie, ale pliku nie chroni.
    quizzes:
      - question: Jaki jest klucz do płatności?
    messages:
      - Tekst planu ukrywa klucz. Poszukaj go w JSON-ie.

  - id: tidy
    title: Traktuj ten plik jak sekret
    text: |
      Zastosuj przysłany plan. Nikt nie zapyta cię o klucz:

      ```sh run
      terraform apply payments.tfplan
      ```

      Plan jest zużyty, ale klucz nadal w nim jest. Zapytaj Gita, co zabrałoby następne `git add .`:

      ```sh run
      git status --short
      ```

      Zostały ci dwie rzeczy:

      1. Dodaj do `.gitignore` jeden wzorzec dla wszystkich plików o nazwach zakończonych `.tfplan`.
      2. Usuń `payments.tfplan`.

      > [!WARNING] Od teraz klucz jest w każdym planie
      > Klucz trafił do stanu, a każdy zapisany plan zawiera kopię stanu. Jeśli trzymasz
      > [zapisane plany](article:saved-plans) jako dowód tego, co zatwierdzono, chroń je tak jak
      > stan. Sekret, który wyciekł, tak jak ten do ciebie, trzeba zmienić.
    hints:
      - W `.gitignore` jest już taki wzorzec dla stanu. Napisz podobny.
      - Uruchom `echo '*.tfplan' >> .gitignore`, a potem `rm payments.tfplan`.
      - Jeśli plan jest nieaktualny albo usunięty, uruchom `terraform apply` i wpisz znaleziony klucz.
    success: Klucz jest zapisany, jego plan usunięty, a następny plan Git pominie.
    messages:
      - Klucz nie jest jeszcze zapisany. Zastosuj `payments.tfplan`.
      - Git powinien pomijać każdy plik o nazwie zakończonej `.tfplan`, a nie tylko dzisiejszy.
      - W zużytym planie nadal jest klucz. Usuń ten plik.

recap: |
  Na produkcji zapisuj plan do pliku, ten plik oddawaj do przeglądu i ten plik stosuj. Jest odporny
  na późniejsze edycje, a po innym apply zostaje odrzucony. Nie zauważa ręcznych zmian i zawiera
  twoje sekrety. Wszystko to zbiera artykuł [Zapisane plany](article:saved-plans).

commands:
  terraform plan -out=FILE: Zapisuje plan.
  terraform show FILE: Wypisuje zapisany plan, ukrywając wartości wrażliwe.
  terraform show -json FILE: Wypisuje go dla programów, niczego nie ukrywając.
  terraform apply FILE: Wykonuje ten plan, o nic nie pytając.

concepts:
  Zapisany plan: Archiwum ze zmianami, konfiguracją, zmiennymi i stanem.
  Nieaktualny plan: Taki, którego stan zmienił się od chwili zapisania. Nie da się go zastosować.
  Wartość wrażliwa: Ukryta na ekranie, ale czytelna w stanie i w zapisanym planie.
