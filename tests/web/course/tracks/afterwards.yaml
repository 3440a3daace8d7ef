title: Afterwards
order: 2
lessons: third
