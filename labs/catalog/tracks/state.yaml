title: Looking after the state
summary: Deal with drift, take things down, recover a lost state, tidy your code, and share the state with a team.
order: 40
lessons:
  - drift
  - destroy-and-target
  - lost-state
  - moved-and-modules
  - remote-state
