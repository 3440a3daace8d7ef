title: A broken start
sandbox: {providers: []}
setup: exit 1
steps:
  - {title: Never mind, text: The setup fails.}
