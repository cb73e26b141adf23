"""How CT writes its learnings, playbooks and work orders, and what it calls its files."""
