title: A slow check
sandbox: {providers: [random]}
steps:
  - id: wait
    title: Wait
    text: Write `done`.
    checks:
      - file: done
      - script: sleep 2.5
