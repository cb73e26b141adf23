"""The rules for what only Control Tower has: workflow cards, and the dormancy of global entries."""
