title: Afterwards
order: -1
lessons: third
