title: Hidden checks
visibility: class
sandbox: {providers: [random]}
steps:
  - id: essay
    title: Essay
    text: Write `essay`.
    points: 2
    checks:
      - file: essay
      - file: {path: essay, content: {contains: right}, hidden: true, message: Secret advice.}
  - id: quiz
    title: Quiz
    text: Answer.
    checks:
      - quiz: {question: "Which?", options: [right, wrong], answer: right, hidden: true}
