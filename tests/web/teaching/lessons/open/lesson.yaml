title: Open to all
sandbox: {providers: [random]}
steps:
  - {title: Read, text: Only for reading.}
