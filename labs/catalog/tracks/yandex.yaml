title: Virtual machines on a Yandex Cloud simulator
summary: Create a VM, change it, meet changes made by hand, and leave nothing behind on the bill.
order: 70
lessons:
  - yandex-first-vm
  - yandex-changes
  - yandex-drift
  - yandex-orphans
