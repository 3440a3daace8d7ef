title: First steps
summary: Write a configuration, read its plan, and change what you built without losing it.
order: 10
lessons:
  - update-in-place
