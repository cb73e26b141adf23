"""Read what git has left unmerged, and tell our files from the person's."""

from contextlib import suppress
from pathlib import Path

from ct_tui.disk import reading, unmerged
from ct_tui.disk.locations import checkout_of
from ct_tui.markdown.scan import scan
from ct_tui.model.destinations import CLAUDE_FILE, GEMINI_FILE
from ct_tui.model.errors import FileError
from ct_tui.model.unmerged import MergeState, Stages, UnmergedFile
from ct_tui.writing.project_reader import ProjectReader


class Merges:
    def __init__(self, project_reader: ProjectReader) -> None:
        self._project_reader = project_reader
        self._roots = project_reader.roots
        self._stores = project_reader.stores

    def state(self) -> MergeState:
        ours = []
        others = []
        for folder in self._folders():
            listed = unmerged.unmerged_blobs(folder)
            names = self._names_by_real_place() if listed else {}
            for path, blobs in listed.items():
                file = self._read(folder, names.get(reading.real_place(path), path), blobs) if blobs else None
                if file:
                    ours.append(file)
                else:
                    others.append(path)
        return MergeState(tuple(ours), tuple(others))

    def waiting(self) -> list[Path]:
        """Our files that `resolve` would change or leave for the person. None where git cannot say."""
        # Some ways into a conflict, such as `git apply --3way`, leave no sign but the markers.
        notices = self._project_reader.last_snapshot().notices
        has_markers = any(notice.reason.code == "merge-conflict" for notice in notices)
        with suppress(FileError, OSError):
            if has_markers or any(map(unmerged.may_be_merging, self._folders())):
                return [file.path for file in self.state().ours if self._has_work(file)]
        return []

    def has_markers_where_rules_may_be(self) -> bool:
        """Whether any file that could hold our rules has conflict markers. It costs far less than reading the rules."""
        named = self._stores.published_by_name(self._project_reader.last_snapshot())
        paths = [destination.path for destination in (*self._roots.destinations, *named)]
        usual = [self._roots.project / name for name in (CLAUDE_FILE, GEMINI_FILE)]
        paths += filter(self._stores.can_hold_our_block, usual)
        for path in [self._roots.local_rules, *paths]:
            with suppress(FileError):
                document = self._project_reader.document(path)
                if document and scan(document.text).conflicts:
                    return True
        return False

    def _has_work(self, file: UnmergedFile) -> bool:
        from ct_tui.merging.mending import Mender  # `remind` seldom meets a merge

        return Mender(file, self._project_reader.parse_other_version, unmerged.merge_lines).has_work()

    def _folders(self) -> list[Path]:
        """A folder in each checkout that holds the project's files. CT's folder may be a repository of its own."""
        folders: dict[Path, Path] = {}
        for folder in (self._roots.project, self._roots.folder):
            checkout = checkout_of(folder)
            if checkout and folder.is_dir():
                folders.setdefault(checkout, folder)
        return list(folders.values())

    def _names_by_real_place(self) -> dict[str, Path]:
        """The stores' files by where they really are, since git knows none by a link that leads to it."""
        return {reading.real_place(path): path for path in self._project_reader.last_snapshot().documents}

    def _read(self, folder: Path, path: Path, blobs: unmerged.Blobs) -> UnmergedFile | None:
        """The unmerged file, if it is there and is ours or holds our block."""
        is_ours = self._is_ours(path)
        if not is_ours and not self._stores.can_hold_our_block(path):
            return None
        try:
            document = self._project_reader.document(path)
            if document is None or not (is_ours or "ct-tui:begin" in document.text):
                return None
            stages = unmerged.read_stages(folder, path, blobs)
        except FileError as error:
            if error.reason.code == "busy":
                raise
            return UnmergedFile(path, "", Stages(), problem=error.reason) if is_ours else None
        return UnmergedFile(path, document.text, stages, only_our_block=not is_ours)

    def _is_ours(self, path: Path) -> bool:
        if path.suffix.lower() != ".md":
            return False
        is_towers = self._stores.tower.owns(path) or path == self._roots.local_rules
        return bool(self._stores.other_owner(path)) or (is_towers and bool(self._roots.tower_folders))
