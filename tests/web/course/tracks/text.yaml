title: Lesson text
summary: All that prose can hold.
order: -2
lessons: [reading, second]
