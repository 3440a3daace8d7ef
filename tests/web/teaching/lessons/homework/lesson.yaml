title: Homework
visibility: class
introduction: See ![a dot](images/dot.svg) and [more](article:more).
sandbox: {providers: [random]}
steps:
  - id: one
    title: One
    text: Write `one`.
    hints: [Use touch.]
    checks: [{file: one}]
    solution: touch one
  - id: two
    title: Two
    text: Write `two`.
    points: 2
    checks: [{file: two}]
    solution: touch two
  - id: three
    title: Three
    text: Write `three`.
    points: 0.5
    checks: [{file: three}]
    solution: touch three
