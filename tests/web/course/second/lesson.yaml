title: Second
minutes: 55
steps:
  - {title: Read, text: No more.}
