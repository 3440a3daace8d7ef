title: Plans on Docker
summary: Run a real web server, and learn what a plan tells you about it and what it leaves out.
order: 60
lessons:
  - docker-changes
  - docker-addresses
  - docker-promises
