title: Plan without a cloud
sandbox: {providers: [random]}
steps:
  - title: Work
    text: Run anything.
    checks: [{file: done}]
