title: Applying, and recovering
summary: See what an apply really does, and what to do when it stops halfway.
order: 30
lessons:
  - apply-and-lock
  - apply-stops-halfway
  - conflicts-and-taint
