title: A course
order: 0
lessons: [open, homework, slow]
