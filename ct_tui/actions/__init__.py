"""The decisions: each is a request, and the plan that it makes. Nothing here writes."""
