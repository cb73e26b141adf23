- id: ct-tui-check
  name: ct-tui check
  description: Fail on the project's damaged lesson files, and on the warnings that `args` names after --fail-on
  # With --fail-on, only the project's own files are judged, so that a private memory blocks no commit.
  entry: ct-tui check --all-stores --fail-on unreadable
  language: python
  pass_filenames: false
  always_run: true
  stages: [pre-commit]
  minimum_pre_commit_version: "3.2.0"
