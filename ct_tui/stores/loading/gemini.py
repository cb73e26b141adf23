"""What Gemini CLI loads."""

import re

from ct_tui.model.destinations import GEMINI_FILE
from ct_tui.model.loading import GEMINI, AgentLoad
from ct_tui.stores.loading.imports import ImportSyntax
from ct_tui.stores.loading.reader import LoadedFiles, Reader, names_in

# `@./style.md` and `@docs/api.md`, but not `@_notes.md`, `@~/mine.md` or `@規則.md`.
_IMPORTS = ImportSyntax(re.compile(r"(?<!\S)@([./A-Za-z]\S*)"), hops=5, skips_comments=False)


def load(reader: Reader) -> AgentLoad:
    """Gemini's files in the order of loading: the person's, then each folder's from the git root down."""
    home = reader.folders.gemini
    persons = _added_names(reader.settings(home / "settings.json", allows_comments=True))
    projects = _added_names(reader.settings(reader.project / ".gemini/settings.json", allows_comments=True))
    names = dict.fromkeys([*(projects or persons), GEMINI_FILE])
    found = LoadedFiles(reader)
    for folder in (home, *reader.from_the_git_root):
        for name in names:
            if reader.exists(folder / name):
                is_repositorys_choice = name not in (GEMINI_FILE, *persons)
                found.add_with_imports(reader.file(folder / name, is_repositorys_choice), _IMPORTS)
    return AgentLoad(GEMINI, reader.has_any(GEMINI_FILE, ".gemini"), found.files)


def _added_names(settings: object) -> list[str]:
    return names_in(settings, "context", "fileName")
