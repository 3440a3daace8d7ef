title: Reading plans
summary: Know what an apply will do before it does it, and keep it from destroying what matters.
order: 20
lessons:
  - reading-a-plan
  - forced-replacement
  - create-before-destroy
  - saved-plans
  - exit-codes
