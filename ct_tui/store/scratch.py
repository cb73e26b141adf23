"""Let the person edit a text that is not yet in any file."""

import tempfile
from pathlib import Path

from ct_tui.store.editor import editor_command, run_editor
from ct_tui.store.reading import read_text


def edited_copy(text: str) -> str:
    with tempfile.TemporaryDirectory(prefix="ct-tui-", ignore_cleanup_errors=True) as folder:
        path = Path(folder) / "preview.md"
        path.write_bytes(text.encode())
        run_editor(editor_command(path, 1))
        return (read_text(path) or "").removeprefix("\ufeff")
