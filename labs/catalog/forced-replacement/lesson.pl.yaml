model_written: true
title: Strać bazę danych, a potem ją zabezpiecz
summary: Zmień jedno słowo i strać wiersze tabeli. Potem załóż dwie blokady, żeby to się nie powtórzyło.

introduction: |
  Niektóre ustawienia zasobu ustala się raz, przy jego tworzeniu. Jeśli zmienisz któreś z nich,
  Terraform nie odmówi. Usunie zasób i utworzy inny, a uprzedzi cię dwoma słowami:
  `forces replacement`.

  Księgarnia trzyma zamówienia w tabeli DynamoDB. W tej ćwiczebnej chmurze wiersze naprawdę są
  zapisane i za chwilę naprawdę je stracisz. To dobre miejsce, żeby raz to przeżyć.

steps:
  - id: plan
    title: Zaplanuj niewinną zmianę nazwy
    text: |
      Obejrzyj zamówienia i zanotuj ich numery:

      ```sh run
      aws dynamodb scan --table-name orders --query 'Items[].[id.S, book.S]' --output text
      ```

      Zespół chce, żeby każda nazwa zaczynała się od nazwy sklepu. W `main.tf` zmień `name` tabeli
      na `bookshop-orders` i uruchom plan. **Jeszcze go nie stosuj.**

      ```sh run
      terraform plan
      ```

      Znajdź [symbol](article:plan-symbols) przed `resource` oraz wiersz zakończony
      `# forces replacement`. Potem poszukaj jakiejkolwiek wzmianki o trzech zamówieniach.
    hints:
      - Zmień `name` w drugim wierszu. `"orders"` w pierwszym to tylko nazwa bloku w Terraformie.
      - Terraform zarządza tabelą. Wiersze zapisała aplikacja, a w stanie nie ma po nich śladu.
    success: Plan mówi `must be replaced`. Nie ostrzega o wierszach, bo Terraform nic o nich nie wie.
    quizzes:
      - question: Co ten plan zrobiłby z trzema zamówieniami?
        options:
          Copy them to the new table: Skopiowałby je do nowej tabeli
          Delete them with the old table: Usunąłby je razem ze starą tabelą
          Stop with an error, as the table is not empty: Zatrzymałby się z błędem, bo tabela nie jest pusta
    messages:
      - Przeczytaj `-/+` od lewej do prawej. Czy plan wymienia jakiś krok pomiędzy?

  - id: lose
    title: Zastosuj go mimo wszystko
    text: |
      Zrób to, co robi człowiek w pośpiechu. Zastosuj plan i wpisz `yes`.

      ```sh run
      terraform apply
      ```

      `Apply complete!`, na zielono i bez ostrzeżeń. Teraz spójrz na zamówienia:

      ```sh run
      aws dynamodb scan --table-name bookshop-orders
      ```

      Otwórz **Wywołania chmury** i zobacz, o co Terraform poprosił AWS: `DeleteTable`, a potem
      `CreateTable`. Niczego nie skopiował. Dla Terraforma to sukces, bo tabela zgadza się teraz
      z opisem.
    hints:
      - Ten jeden raz odpowiedz `yes` na plan, w którym stoi `1 to destroy`.
      - "`Count` w wyniku skanowania to liczba wierszy."
    success: Tabela ma nową nazwę, a sklep nie ma zamówień.
    quizzes:
      - question: Ile zamówień jest w nowej tabeli? Wpisz liczbę.
    messages:
      - Przeskanuj tabelę i odczytaj `Count`.

  - id: undo
    title: Spróbuj to cofnąć
    text: |
      Pierwsza myśl to wycofać zmianę. Spróbuj: przywróć w `main.tf` nazwę `orders` i zastosuj plan.

      ```sh run
      terraform apply
      ```

      ```sh run
      aws dynamodb scan --table-name orders
      ```

      To było drugie zastąpienie, a to jest trzecia tabela. Stary kod przywraca stare ustawienia,
      ale nigdy dane. Dane przywraca tylko kopia zapasowa, a tę z ostatniej nocy masz
      w `backup.json`:

      ```sh run
      aws dynamodb batch-write-item --request-items file://backup.json
      ```

      Przeskanuj tabelę jeszcze raz i porównaj wynik z zamówieniami z początku lekcji.
    hints:
      - Kopia zapisuje wiersze do tabeli `orders`. Najpierw zastosuj starą nazwę, potem odtwórz dane.
      - Na początku były trzy zamówienia, o numerach od 1001 do 1003. Którego teraz brakuje?
    success: Dwa zamówienia wróciły. To, które przyszło po zrobieniu kopii, przepadło na zawsze.
    quizzes:
      - question: Jaki numer ma zamówienie, które przepadło na zawsze?
    messages:
      - W tabeli `orders` powinny być wiersze z `backup.json`. Samo apply ich nie przywróci.
      - Porównaj nowe skanowanie z tym z pierwszego kroku.

  - id: prevent
    title: Niech Terraform odmówi
    text: |
      Ktoś znów przeczyta plan po łebkach, więc niech zatrzyma go Terraform. Wstaw ten blok do
      zasobu tabeli:

      ```hcl
      lifecycle {
        prevent_destroy = true
      }
      ```

      Wypróbuj blokadę. Jeszcze raz zmień `name` na `bookshop-orders` i uruchom apply:

      ```sh run
      terraform apply
      ```

      ```plan
      Error: Instance cannot be destroyed
      ```

      Błąd pojawia się już przy planowaniu, przed pytaniem o `yes`. Jeśli pytanie jednak padnie,
      blokady nie ma: odpowiedz `no`.

      Potem przywróć nazwę `orders`. Do tego czasu każdy plan w tym folderze kończy się błędem.
    hints:
      - "`lifecycle` wstawia się między klamry zasobu, obok `attribute`, a nie w jego środku."
      - "Kolejność: dodaj blok, zmień nazwę, uruchom `terraform apply` i zobacz błąd, przywróć nazwę."
    success: Ta sama pomyłka kończy się teraz błędem, a zamówienia są nietknięte.
    messages:
      - &kept Tabela znów została usunięta. Blokada musi już działać, zanim ją wypróbujesz.
      - W tabeli `orders` powinny być wiersze z `backup.json`. Samo apply ich nie przywróci.
      - Zostaw blokadę i przywróć nazwę `orders`, żeby plany znów działały.

  - id: protect
    title: Niech AWS odmówi
    text: |
      `prevent_destroy` to tylko wiersz w twoim pliku. Kto usunie cały blok zasobu, usunie też
      blokadę, a następne apply skasuje tabelę. Nie zatrzyma ona również nikogo, kto pójdzie prosto
      do AWS.

      Drugiej blokady pilnuje sam AWS. Dodaj do tabeli argument
      `deletion_protection_enabled = true`. Czy to będzie `~`, czy `-/+`? Przeczytaj plan, zanim
      wpiszesz `yes`.

      ```sh run
      terraform apply
      ```

      Po zastosowaniu zmiany spróbuj usunąć tabelę za plecami Terraforma:

      ```sh run
      aws dynamodb delete-table --table-name orders
      ```
    hints:
      - To argument tabeli, tak jak `hash_key`. Nie wstawia się go do `lifecycle`.
      - W odróżnieniu od `prevent_destroy` nie działa, dopóki go nie zastosujesz.
    success: AWS odmówił. Żeby usunąć tę tabelę, trzeba teraz celowo zdjąć dwie blokady.
    messages:
      - *kept
      - Po zastosowaniu ochrony wypróbuj ją poleceniem `aws dynamodb delete-table`.

  - id: rds
    title: Znajdź jeden groźny wiersz
    text: |
      Dane klientów są w PostgreSQL, w usłudze RDS. Ktoś z zespołu zmienił w `customers.tf` trzy
      ustawienia tej bazy:

      | Argument | Było | Jest |
      |---|---|---|
      | `identifier` | `customers` | `bookshop-customers` |
      | `db_name` | `shop` | `bookshop` |
      | `instance_class` | `db.t3.micro` | `db.t3.small` |

      Zgadnij, które z nich wymusza zastąpienie. Potem zapytaj, bo ten plan jest za długi, żeby
      przebiec go wzrokiem:

      ```sh run
      terraform plan -no-color | grep -E 'replace|in-place|Plan:'
      ```

      Wycofaj tę jedną zmianę, dwie pozostałe zostaw i planuj, aż baza będzie aktualizowana
      w miejscu. **Nie trzeba stosować planu**, co trwałoby ponad minutę.

      > [!NOTE] Ta baza to tylko wpis
      > W ćwiczebnej chmurze nie działa PostgreSQL, więc nie ma tu wierszy do stracenia. Plan jest
      > taki sam jak w AWS, gdzie po zastąpieniu dostajesz pustą bazę.
    hints:
      - Dwie z trzech zmian wyglądają na zmianę nazwy. W istniejącej bazie AWS umie wykonać tylko jedną z nich.
      - Przywróć `db_name` wartość `"shop"` i uruchom plan ponownie.
    success: W planie jest `~`. Z nazwy argumentu nie poznasz, czy wymusza zastąpienie, ale z planu tak.

recap: |
  Zastąpienie zachowuje opis, a gubi zawartość. Szukaj `forces replacement` w
  [każdym planie](article:reviewing-a-plan), zakładaj obie blokady na wszystko, co przechowuje dane,
  i rób kopie zapasowe.

  Gdy baza naprawdę potrzebuje innego niezmiennego ustawienia, postaw obok drugą, skopiuj dane,
  przełącz aplikację i dopiero wtedy usuń pierwszą.

commands:
  terraform plan: Każdy argument, którego nie da się zmienić w miejscu, oznacza dopiskiem `forces replacement`.
  aws dynamodb scan: Wypisuje wiersze tabeli, których nie pokazuje żaden plan.

concepts:
  Wymuszone zastąpienie: Zmiana niezmiennego ustawienia usuwa zasób i tworzy pusty.
  prevent_destroy: Przerywa błędem każdy plan, który usunąłby zasób, dopóki jego blok jest w pliku.
  Ochrona przed usunięciem: Ustawienie samego zasobu. AWS odmawia jego usunięcia, ktokolwiek o to prosi.
