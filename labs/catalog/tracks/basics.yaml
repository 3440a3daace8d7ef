title: First steps
summary: Write a configuration, change what you built without losing it, and make it fit to share.
order: 10
lessons:
  - first-configuration
  - update-in-place
  - hcl-values
  - variables-and-outputs
  - lock-file
  - move-to-opentofu
