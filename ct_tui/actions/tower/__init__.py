"""The decisions that only Control Tower takes: they need work orders, playbooks, cards or its global layer."""
