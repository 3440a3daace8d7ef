title: Hold the start
sandbox: {providers: [random]}
setup: sleep 300
steps:
  - {title: Never seen, text: Never seen.}
