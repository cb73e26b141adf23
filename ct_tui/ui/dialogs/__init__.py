"""Modal screens. `Shell.ask` opens one and gives its answer."""
