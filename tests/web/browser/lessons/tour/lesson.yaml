title: A tour of the page
summary: One step of each kind, with nothing to wait for.
minutes: 3
introduction: Nothing here needs **Terraform**.
recap: You have seen **every** kind of step.
sandbox: {providers: []}
files:
  greeting.txt: nothing yet
steps:
  - title: Write a greeting
    text: Put `hello` in `greeting.txt`. The [manual](https://example.org/manual) has more.
    hints: [Use `echo`., Redirect it with `>`.]
    success: That is a fine greeting.
    checks:
      - file: {path: greeting.txt, content: {contains: hello}}
  - title: Read this
    text: There is nothing to do here.
  - title: Press the button
    text: A colleague is about to leave you a file.
    actions:
      - {label: Call the colleague, run: echo from-a-colleague > left.txt}
      - {label: Break something, run: exit 7}
    checks:
      - file: left.txt
  - title: Answer three questions
    text: Think back.
    checks:
      - quiz:
          question: Which mark means an update in place?
          options: ["`+`", "`~`", "`-/+`"]
          answer: "`~`"
      - quiz:
          question: Which commands change nothing?
          options: [plan, apply, validate]
          answer: [plan, validate]
      - quiz:
          question: Which exit code means that there are changes?
          answer: "2"
