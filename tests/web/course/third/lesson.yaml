title: Third
steps:
  - {title: Read, text: No more.}
