"""CT's rules as pure functions of entries."""
