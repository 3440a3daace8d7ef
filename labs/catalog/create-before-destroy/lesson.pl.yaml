model_written: true
title: Zastąp serwer bez przerwy w działaniu
summary: Przenieś instancję do innej podsieci, zobacz, ile to kosztuje, i spraw, by nowa powstała przed usunięciem starej.

introduction: |
  Bazy danych nigdy nie wolno zastąpić przypadkiem. Serwer WWW zastępuje się ciągle: dla nowego
  obrazu albo nowego miejsca w sieci. Liczy się wtedy to, co zniknie razem z nim i jak długo strona
  nie będzie działać.

  Strona księgarni stoi na jednej instancji EC2, w jednej z dwóch podsieci. W tej ćwiczebnej chmurze
  instancja i jej dysk to tylko wpisy, nic się nie uruchamia. Terraform traktuje je tak jak w AWS.

steps:
  - id: plan
    title: Zaplanuj przeprowadzkę
    text: |
      Instancja ma jeden dysk, wolumin główny. Zanotuj jego identyfikator:

      ```sh run
      aws ec2 describe-volumes --query 'Volumes[].[VolumeId, AvailabilityZone]' --output text
      ```

      Strefę `us-east-1a` czekają prace serwisowe. W `main.tf` przenieś instancję do podsieci `b`
      i uruchom plan. **Jeszcze go nie stosuj.**

      ```sh run
      terraform plan
      ```

      Plan jest długi, bo w nowej instancji prawie wszystko jest `(known after apply)`. Panel
      **Plan** wyróżnia wiersz, który wymusza zastąpienie. W terminalu znajdź też blok
      `root_block_device` i odczytaj jego `delete_on_termination`.
    hints:
      - Zmień `subnet_id` instancji, a `network.tf` zostaw w spokoju.
      - Wpisz `subnet_id = aws_subnet.b.id`. Słowo „termination” oznacza usunięcie instancji.
    success: Instancja nie może opuścić swojej podsieci, więc ta „przeprowadzka” to nowa instancja z nowym dyskiem.
    quizzes:
      - question: Załóżmy, że klienci wgrali pliki na dysk główny. Co się z nimi stanie?
        options:
          The disk moves to the new instance: Dysk przejdzie do nowej instancji
          The disk is kept, attached to nothing: Dysk zostanie, do niczego niepodłączony
          The disk is deleted with the old instance: Dysk zostanie usunięty razem ze starą instancją
    messages:
      - Znajdź w planie `delete_on_termination`. Wartość przed `->` dotyczy starego dysku.

  - id: gap
    title: Zobacz przerwę
    text: |
      Zastosuj plan i obserwuj kolejność komunikatów. Potrwa to około 20 sekund.

      ```sh run
      terraform apply
      ```

      Od `Destroying...` do `Creation complete` sklep nie ma serwera. W AWS to całe minuty. A jeśli
      nowa instancja nie wystartuje, starej już nie będzie.

      Poszukaj dysku o zanotowanym identyfikatorze:

      ```sh run
      aws ec2 describe-volumes --query 'Volumes[].[VolumeId, AvailabilityZone]' --output text
      ```

      Dysk jest jeden, ale inny. To, co ma przetrwać, trzymaj gdzie indziej: w buckecie, w bazie
      albo na osobnym woluminie.
    hints:
      - Odpowiedz `yes` i poczekaj na `Apply complete!`, zanim naciśniesz **Sprawdź**.
    success: Serwer jest w drugiej strefie. Przeprowadzka kosztowała dysk i chwilę bez strony.

  - id: reverse
    title: Odwróć kolejność
    text: |
      Prace się skończyły i serwer ma wrócić do podsieci `a`. Tym razem strona musi działać bez
      przerwy.

      Blok `lifecycle` zmienia sposób, w jaki Terraform obchodzi się z zasobem. Dodaj go do
      instancji i wpisz w nim `create_before_destroy = true`. Zmień też podsieć i uruchom plan.
      **Jeszcze go nie stosuj.**

      ```sh run
      terraform plan
      ```

      Wiersz `Plan:` jest taki sam jak poprzednio. Różnica tkwi w
      [symbolu](article:plan-symbols), który czyta się od lewej do prawej:

      | Symbol | Najpierw | Potem | W międzyczasie |
      |---|---|---|---|
      | `-/+` | usuń stary | utwórz nowy | brak serwera |
      | `+/-` | utwórz nowy | usuń stary | dwa serwery |
    hints:
      - Potrzebne są dwie zmiany, obie w bloku instancji. Sam `lifecycle` niczego nie zmienia w chmurze, więc plan byłby pusty.
      - |
        Ustaw `subnet_id = aws_subnet.a.id`, a poniżej dodaj:

        ```hcl
        lifecycle {
          create_before_destroy = true
        }
        ```
    success: W planie jest `+/-`. To nadal zastąpienie, tylko w odwrotnej kolejności.
    quizzes:
      - question: Co `create_before_destroy` daje plikom na starym dysku głównym?
        options:
          It copies them while both instances exist: Kopiuje je, gdy istnieją obie instancje
          "Nothing: they are still lost": "Nic: i tak przepadają"
    messages:
      - W planie są te same dwie czynności co poprzednio. Czy któraś z nich jest kopiowaniem?
      - &order Nowa instancja musi powstać przed usunięciem starej. Zastosuj plan z symbolem `+/-`.

  - id: overlap
    title: Zastąp bez przerwy
    text: |
      Zastosuj plan. To również potrwa około 20 sekund.

      ```sh run
      terraform apply
      ```

      Teraz `Creation complete` pojawia się najpierw. Stara instancja nazywa się odtąd
      `deposed object`: oddała swój adres nowej i czeka na usunięcie. W panelu **Wywołania chmury**
      `RunInstances` poprzedza `TerminateInstances`.

      > [!NOTE] Uruchomiona nie znaczy gotowa
      > Terraform czeka, aż AWS uzna instancję za uruchomioną, a nie aż strona zacznie odpowiadać.
      > Prawdziwy sklep potrzebuje jeszcze load balancera, który to sprawdza.
    hints:
      - Zostaw blok `lifecycle` i upewnij się, że widzisz `+/-`, zanim wpiszesz `yes`.
    success: Serwer istniał w każdej chwili. Gdyby nowy nie wystartował, stary nadal by działał.
    messages: [*order]

  - id: names
    title: Gdy dwa nie mogą istnieć naraz
    text: |
      Dlaczego ta kolejność nie jest domyślna? W `firewall.tf` jest nowa grupa zabezpieczeń, która
      już z niej korzysta. Zmień `description` grupy na `Staff access`. Nawet to wymusza zastąpienie.

      ```sh run
      terraform apply
      ```

      Plan jest poprawny, ale po twoim `yes` apply kończy się błędem `InvalidGroup.Duplicate`.
      Przez chwilę istniałyby dwie grupy o nazwie `staff`, a AWS pozwala na jedną.

      Napraw to, nie rezygnując z `create_before_destroy`. Zamiast `name` grupa może mieć
      `name_prefix`, do którego provider za każdym razem dokleja nową końcówkę. Potem zastosuj plan
      ponownie.
    hints:
      - Nieudane apply niczego nie zepsuło, bo stara grupa miała zniknąć jako druga. Nowa potrzebuje tylko innej nazwy.
      - Zastąp wiersz `name = "staff"` wierszem `name_prefix = "staff-"`. Grupa nie może mieć obu.
    success: Stara i nowa grupa miały różne nazwy, więc mogły istnieć obok siebie.
    messages:
      - Nowa grupa musi powstać, gdy stara jeszcze istnieje, więc potrzebuje własnej nazwy.

recap: |
  `create_before_destroy` likwiduje przerwę przy zastąpieniu, o ile stary i nowy zasób mogą istnieć
  naraz. Nie ratuje danych. Dla zasobu, który je przechowuje, użyj `prevent_destroy`.

commands:
  terraform plan: Pokazuje kolejność zastąpienia jako `-/+` albo `+/-`.
  aws ec2 describe-volumes: Wypisuje istniejące dyski.

concepts:
  create_before_destroy: Ustawienie w `lifecycle`. Najpierw powstaje nowy zasób, a dopiero potem znika stary.
  Obiekt odsunięty (deposed): Stary zasób od chwili, gdy nowy przejmie jego adres, aż do usunięcia.
  name_prefix: Początek nazwy. Resztę dodaje provider, żeby nazwy się nie powtarzały.
