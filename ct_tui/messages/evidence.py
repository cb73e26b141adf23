"""Evidence from work orders, and matching."""

TEXT: dict[str, tuple[str, str]] = {}
