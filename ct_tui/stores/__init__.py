"""A store is a place where an agent keeps its lessons. Each has a package or a module here."""
