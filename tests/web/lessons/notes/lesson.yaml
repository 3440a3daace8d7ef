title: Take notes
summary: Every kind of step, with no engine.
introduction: Some **bold** words, and <script>alert(1)</script>.
recap: The recap-text.
sandbox: {providers: [random]}
files:
  given.txt: from the author
steps:
  - id: write
    title: Write
    text: Write `note.txt`.
    hints: [A hint.]
    success: The success-text.
    checks:
      - file: {path: note.txt, content: {contains: hello}}
    solution: {run: "echo hello solution-text > note.txt"}
  - id: quiz
    title: Answer
    text: The later-text.
    checks:
      - quiz: {question: "Which update in place?", options: [tags, name, labels], answer: [tags, labels]}
      - quiz: {question: "Which word approves?", answer: typed-answer}
  - id: read
    title: Read
    text: Only for reading.
  - id: press
    title: Press
    text: Press the button.
    setup: echo once >> setup.log && test ! -e sabotage
    actions:
      - {label: Deliver, run: echo parcel > parcel.txt}
    checks:
      - file: parcel.txt
