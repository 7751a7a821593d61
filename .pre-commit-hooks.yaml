- id: matlint
  name: matlint
  description: Check the material files that a commit changes, and those that use what it changes or deletes.
  entry: matlint --pre-commit
  language: python
  # A commit that only deletes files has none to pass, and can still break a material.
  always_run: true
  require_serial: true
  # pre-commit would hide the warnings of a hook that passes.
  verbose: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"
- id: matlint-format
  name: matlint format
  description: Lay out the JSON and TML material files that a commit changes.
  entry: matlint format --allow-empty
  language: python
  types: [text]
  stages: [pre-commit, manual]
  minimum_pre_commit_version: "3.2.0"
