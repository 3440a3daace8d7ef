model_written: true
title: Kody wyjścia w potoku CI
summary: Napisz nocny skrypt, który odróżnia „brak zmian” od „są zmiany” i od „plan się nie udał”.

introduction: |
  Księgarnia chce mieć zadanie, które co noc uruchamia plan i wzywa człowieka tylko wtedy, gdy jest
  co czytać.

  Skrypt mógłby szukać w tekście planu słów `No changes`. Ten tekst jest jednak pisany dla ludzi:
  jego brzmienie może się zmienić, a te same słowa mogą trafić się wewnątrz jakiejś wartości. Skrypt
  powinien polegać na **kodzie wyjścia**, czyli liczbie, którą każde polecenie zostawia w `$?`.

steps:
  - id: changes
    title: Odróżnij 0 od 2
    text: |
      W `main.tf` jest jedna niezastosowana zmiana. Jakiego kodu wyjścia spodziewasz się po planie?

      ```sh run
      terraform plan; echo "exit code: $?"
      ```

      To **0**, które mówi tylko, że planowanie się udało. Poproś o więcej szczegółów:

      ```sh run
      terraform plan -detailed-exitcode; echo "exit code: $?"
      ```

      Teraz to **2**: planowanie się udało i są zmiany. Zastosuj je i wpisz `yes`:

      ```sh run
      terraform apply
      ```

      Potem jeszcze raz uruchom plan z tą opcją i zobacz, jaki ma teraz kod.
    hints:
      - "Uruchom plan z `-detailed-exitcode` dwa razy: przed apply i po nim."
      - 'Po apply uruchom `terraform plan -detailed-exitcode; echo "exit code: $?"`.'
    success: Z opcją `-detailed-exitcode` kod 2 oznacza, że są zmiany, a 0, że ich nie ma.
    messages:
      - Zmiana z `main.tf` nie jest jeszcze zastosowana.

  - id: error
    title: Uzyskaj kod 1
    text: |
      W nocy wygasły poświadczenia AWS, z których korzysta zadanie. Poza tym nic się nie zmieniło.

      ```sh run
      terraform plan -detailed-exitcode; echo "exit code: $?"
      ```

      Kod to **1**: planu nie ma. Pierwszy błąd domaga się bloku providera, ale przyczynę podaje
      drugi: `ExpiredToken`. Kodem 1 kończy się też literówka w pliku albo zablokowany stan.

      Naciśnij **Odnów poświadczenia** i uruchom to samo polecenie ponownie.

      | Kod wyjścia | Planowanie | Zmiany |
      |---|---|---|
      | 0 | udane | brak |
      | 1 | nieudane | ? |
      | 2 | udane | są |
    actions:
      Renew the credentials: Odnów poświadczenia
    hints:
      - "Uruchom plan dwa razy: przed naciśnięciem przycisku i po nim."
      - Nieudany plan nie zdołał porównać chmury z niczym.
    success: Kod 1 nie mówi nic o chmurze. Zadanie nigdy nie może wziąć go za „brak zmian”.
    quizzes:
      - question: Co powinno stać w miejscu znaku zapytania?
        options:
          none: brak
          some: są
          nobody knows: nie wiadomo
    messages:
      - Uruchom plan, póki poświadczenia są nieważne. Jeśli są już odnowione, naciśnij „Zacznij krok od nowa”.
      - Naciśnij „Odnów poświadczenia”, a potem uruchom plan ponownie.
      - Czy nieudany plan zdążył w ogóle odczytać grupę logów?

  - id: branch
    title: Daj skryptowi trzy wyniki
    text: |
      Otwórz `nightly.sh`. To pierwszy szkic: uznaje chmurę za czystą, nawet gdy są zmiany, i zgłasza
      sukces, nawet gdy plan się nie uda. Popraw go, żeby działał tak:

      | Plan | Skrypt wypisuje | i kończy się kodem |
      |---|---|---|
      | nie ma zmian | `RESULT: clean` | 0 |
      | ma zmiany | `RESULT: review` | 0 |
      | nie udaje się | `RESULT: broken` | 1 |

      Potok robi się czerwony przy każdym kodzie innym niż 0. Zmiany to wiadomość, a nie awaria,
      więc dostają 0.

      ```sh run
      bash nightly.sh; echo "exit code: $?"
      ```

      Żeby wypróbować pozostałe wiersze, zmień `main.tf`, a potem cofnij zmianę. **Sprawdź**
      uruchamia twój skrypt we wszystkich trzech przypadkach, na kopii plików.

      > [!NOTE] Opcje, które już tam są
      > `-input=false` zamienia brak zmiennej w błąd, bo w nocy nie ma komu jej wpisać.
      > `-no-color` usuwa z logu kody kolorów.
    hints:
      - "Brakuje trzech rzeczy: opcji planu, gałęzi w `case` i polecenia `exit`."
      - |
        Dodaj `-detailed-exitcode`. Nad `*)`, które łapie całą resztę, wstaw gałąź `2)` i zakończ ją
        `;;`. W ostatniej gałęzi dodaj `exit 1`.
    success: Twój skrypt rozróżnia trzy wyniki, nie czytając ani słowa z planu.
    messages:
      - &clean "Gdy nie ma zmian, skrypt powinien wypisać `RESULT: clean` i zakończyć się kodem 0. Jeśli w `main.tf` została próbna zmiana, cofnij ją."
      - "Gdy są zmiany, skrypt powinien wypisać `RESULT: review` i zakończyć się kodem 0. Tylko `-detailed-exitcode` powie mu o nich niezawodnie."
      - &broken "Gdy plan się nie uda, skrypt powinien wypisać `RESULT: broken` i zakończyć się kodem 1."

  - id: pipeline
    title: Przetrwaj powłokę potoku
    text: |
      Wiele potoków uruchamia skrypty przez `bash -e`, który staje na pierwszym poleceniu
      zakończonym kodem innym niż 0. Naciśnij **Zmień retencję ręcznie**, żeby plan miał co znaleźć,
      i uruchom skrypt w ten sposób:

      ```sh run
      bash -e nightly.sh; echo "exit code: $?"
      ```

      Jeśli skrypt nie był na to gotowy, nie ma żadnego `RESULT`: powłoka wzięła 2 za awarię.
      Oszczędza ona polecenie, po którym stoi `||`, więc kod łapie się tak:

      ```sh
      code=0
      some-command || code=$?
      ```

      Spraw, żeby skrypt działał pod `bash -e`. Niech też zapisuje tekst planu w `plan.log`, dla
      osoby, która rano go przejrzy.

      > [!WARNING] Znak `|` ukrywa kod
      > Po `some-command | tee some.log` w `$?` jest kod polecenia `tee`, czyli 0. Dodaj wyżej
      > `set -o pipefail` albo zapisz plik przez `>`.
    actions: &by_hand
      Change the retention by hand: Zmień retencję ręcznie
    hints:
      - Najpierw ustaw `code=0`. Potem dopisz `|| code=$?` do wiersza z planem i usuń stare `code=$?`.
      - Na końcu wiersza z planem może stać `-detailed-exitcode > plan.log || code=$?`.
    success: Skrypt przeżywa kod 2 i zachowuje plan na rano.
    messages:
      - *clean
      - "Gdy są zmiany, skrypt pod `bash -e` powinien zapisać plan w `plan.log`, wypisać `RESULT: review` i zakończyć się kodem 0. Złap kod przez `||` i nie pozwól, by ukrył go znak `|`."
      - *broken

  - id: notify
    title: Przy kodzie 2 wezwij człowieka
    text: |
      Nikt nie czyta logu zielonego zadania. Gdy są zmiany, i tylko wtedy, skrypt powinien
      powiadomić zespół. To polecenie wysyła wiadomość do ich tematu SNS. Wstaw je we właściwej gałęzi:

      ```sh
      aws sns publish --topic-arn arn:aws:sns:us-east-1:000000000000:alerts \
        --message "The nightly plan has changes. Please read plan.log."
      ```

      Naciśnij **Zmień retencję ręcznie**, jeśli to jeszcze nie zrobione, i uruchom zadanie:

      ```sh run
      bash -e nightly.sh; echo "exit code: $?"
      ```

      Znajdź `Publish` w panelu **Wywołania chmury**. Potem wciel się w wezwaną osobę:

      ```sh run
      cat plan.log
      ```

      > [!DETAILS] Dlaczego przy kodzie 2 nie zastosować planu od razu?
      > Kod 2 nie mówi, co się zmieni. Nowy output i usunięta baza dostają ten sam kod. Ręczna
      > zmiana może zaś być czyjąś awaryjną naprawą, którą apply by cofnął.
    actions: *by_hand
    hints:
      - 'Wiadomość powinna stać obok `echo "RESULT: review"`, przed `;;` tej gałęzi.'
      - "Jeśli skrypt wypisuje `RESULT: clean`, nie ma czego zgłaszać. Naciśnij przycisk i uruchom go ponownie."
    success: Zadanie milczy, gdy wszystko gra, wzywa człowieka, gdy są zmiany, i kończy się błędem, gdy nie umie tego ustalić.
    messages:
      - Gdy są zmiany, sam skrypt powinien uruchomić `aws sns publish` i zakończyć się kodem 0.
      - Gdy nie ma zmian, skrypt nie powinien nic wysyłać i ma zakończyć się kodem 0. Alertu, który przychodzi co noc, nikt nie czyta.
      - Do tematu nie dotarła jeszcze żadna wiadomość. Naciśnij „Zmień retencję ręcznie”, a potem uruchom skrypt.

recap: |
  Twoje zadanie znajduje zmiany, których nikt nie zapowiedział, a decyzję zostawia człowiekowi,
  który [przeczytał plan](article:reviewing-a-plan). Żeby zastosować dokładnie to, co ta osoba
  zatwierdzi, dodaj `-out` i zachowaj [zapisany plan](article:saved-plans).

  `tofu plan` ma tę samą opcję i te same trzy kody.

commands:
  terraform plan -detailed-exitcode: Kończy się kodem 0 przy braku zmian, 2 przy zmianach i 1 przy błędzie.
  terraform plan -input=false -no-color: O nic nie pyta i wypisuje zwykły tekst.
  set -o pipefail: Sprawia, że polecenia połączone znakiem `|` zwracają kod ostatniego, które się nie udało.

concepts:
  Kod wyjścia: Liczba, którą kończy się polecenie. Powłoka trzyma ostatnią w `$?`.
  Dryf: Zmiana wprowadzona w chmurze z pominięciem konfiguracji. Znajduje ją nocny plan.
