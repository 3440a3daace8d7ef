title: Edit some files
sandbox: {providers: [random]}
files:
  main.tf: |
    resource "random_pet" "name" {
      length = 2
    }
steps:
  - title: Write the word
    text: |
      Put `done` in `answer.txt`.

      ```sh run
      echo "ran: $(cat note.txt)"
      ```

      ```hcl file=main.tf
      resource "random_id" "given" {
        byte_length = 4
      }
      ```

      ```text file=docs/new.txt
      brand new
      ```
    checks:
      - file: {path: answer.txt, content: {contains: done}}
