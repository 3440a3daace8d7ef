title: Assignments
summary: Graded work with no solutions on offer. Build from a specification, then refactor a live system.
order: 50
lessons:
  - build-an-archive
  - refactor-billing
