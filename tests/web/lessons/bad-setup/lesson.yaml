title: Fail to start
sandbox: {providers: [random]}
setup: echo setup-secret; exit 1
steps:
  - {title: Never seen, text: Never seen.}
