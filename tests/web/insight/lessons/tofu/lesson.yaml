title: Plan with OpenTofu
sandbox: {engine: opentofu 1.11, providers: [random]}
steps:
  - title: Work
    text: Run anything.
    checks: [{file: done}]
