title: &markup <img src=x onerror=alert(1)><b>bold</b>
summary: *markup
introduction: *markup
recap: *markup
sandbox: {providers: []}
steps:
  - title: *markup
    text: |
      <img src=x onerror=alert(1)><b>bold</b> [link](javascript:alert(1))

      ```"><b>bold</b> run
      <b>bold</b>
      ```
    hints: [*markup]
    success: *markup
    actions:
      - {label: *markup, run: "true"}
    checks:
      - file: {path: answer.txt, content: {contains: right}}
      - file: answer.txt
        message: *markup
      - quiz: {question: *markup, options: [*markup, plain], answer: plain}
