"""What Gemini CLI loads."""

from ct_tui.model.destinations import GEMINI_FILE
from ct_tui.model.errors import because
from ct_tui.model.loading import GEMINI, AgentLoad
from ct_tui.stores.loading.reader import LoadedFiles, Reader, names_in, switched_off


def load(reader: Reader) -> AgentLoad:
    home, found = reader.folders.gemini, LoadedFiles(reader)
    places = (home / "settings.json", reader.project / ".gemini/settings.json")
    persons, projects = (names_in(reader.settings(path), "context", "fileName") for path in places)
    names = projects or persons or [GEMINI_FILE]
    for folder in (home, *reader.from_the_git_root):
        for name in (name for name in names if reader.exists(folder / name)):
            found.add_with_imports(reader.file(folder / name, name not in (GEMINI_FILE, *persons)))
    if reader.has_any(GEMINI_FILE):
        why = because("switched-off-by", key="context.fileName", path=places[bool(projects)])
        found.add(switched_off(reader.file(reader.project / GEMINI_FILE), why))
    return AgentLoad(GEMINI, reader.has_any(GEMINI_FILE, ".gemini"), found.files)
