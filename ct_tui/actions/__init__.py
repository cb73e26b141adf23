"""A file for each decision: its request, and the plan that it makes. Nothing here writes."""
