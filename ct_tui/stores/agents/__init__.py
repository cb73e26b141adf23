"""The stores of other coding agents: journals, memories and solutions, and our records of their review."""
