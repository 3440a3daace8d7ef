title: Lesson text
summary: All that prose can hold.
order: 1
lessons: [reading, second]
