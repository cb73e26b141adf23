"""From a decision to a plan. Nothing here writes."""
