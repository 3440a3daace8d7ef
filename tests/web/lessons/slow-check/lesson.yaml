title: Wait for a check
sandbox: {providers: [random]}
steps:
  - title: First
    text: Write `one`.
    checks:
      - script: if test -e one; then sleep 1.5; else false; fi
  - title: Second
    text: Write `two`.
    checks:
      - script: if test -e two; then sleep 1.5; fi; false
