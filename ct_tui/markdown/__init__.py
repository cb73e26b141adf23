"""Markdown as text: find its structure, and change it without touching a byte that was not meant."""
