title: Hold the probe
sandbox: {providers: [random]}
steps:
  - title: Only
    text: Write `go`.
    checks:
      - file: go
      - script: {run: sleep 300, timeout: 300}
