"""Textual's command palette, made safe against a second Enter."""

from textual.await_complete import AwaitComplete
from textual.command import CommandPalette


class Palette(CommandPalette):
    def dismiss(self, result: None = None) -> AwaitComplete:
        """A key that was typed while it was closing asks again, which would close the screen beneath."""
        return super().dismiss(result) if self.is_active else AwaitComplete()
