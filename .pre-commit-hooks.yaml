- id: matlint
  name: matlint
  description: Check the material files that a commit changes, and those that use what it changes or deletes.
  entry: matlint --pre-commit
  language: python
  # A commit that only deletes files has none to pass, and can still break a material.
  always_run: true
  require_serial: true
