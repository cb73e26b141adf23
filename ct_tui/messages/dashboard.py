TEXT: dict[str, tuple[str, str]] = {}
