"""What the dashboard needs of the machine: its settings and styles, the editor, and word of changed files."""

from ct_tui.store.editor import editor_command, run_editor
from ct_tui.store.locations import bundled, settings_file
from ct_tui.store.settings import Settings, chosen_theme, remember_theme
from ct_tui.store.watching import watch

__all__ = [
    "Settings",
    "bundled",
    "chosen_theme",
    "editor_command",
    "remember_theme",
    "run_editor",
    "settings_file",
    "watch",
]
