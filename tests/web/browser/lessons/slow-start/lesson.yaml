title: A slow start
sandbox: {providers: []}
setup: sleep 2
steps:
  - {title: Wait, text: It takes a moment.}
