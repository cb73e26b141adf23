"""Text to entries and back, without touching a byte that was not meant."""
