- id: fixture-guard
  name: Fixture Guard
  description: Stops a commit in which a fixture differs from the lock.
  entry: fixture-guard check --staged
  language: node
  pass_filenames: false
  always_run: true
