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
    checks:
      - file: {path: answer.txt, content: {contains: done}}
