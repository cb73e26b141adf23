- id: ct-tui-check
  name: ct-tui check
  description: Fail on damaged lesson files, and on the warnings that `args` names after --fail-on
  entry: ct-tui check --all-stores
  language: python
  pass_filenames: false
  always_run: true
