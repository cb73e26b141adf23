"""The full screens: one project, all projects, and the start."""
