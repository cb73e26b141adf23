"""Read what a plan may need beside the snapshot: other files, CT's settings, and the other projects."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from ct_tui.disk import access, git, reading
from ct_tui.disk.cache import cache_dir
from ct_tui.markdown.escape import project_name
from ct_tui.model.destinations import Destination
from ct_tui.model.entry import Entry, Layer
from ct_tui.model.errors import FileError, Reason, Refused
from ct_tui.model.history import Commit
from ct_tui.model.identity import KnownProject, project_key
from ct_tui.model.profile import Decision
from ct_tui.model.snapshot import Document
from ct_tui.rules.rules_files import LocalRules, PublishedRules, RulesFile
from ct_tui.stores import instructions
from ct_tui.stores.agents.grammar.lesson import AgentLesson, StoreFile
from ct_tui.stores.agents.shapes import AgentStore
from ct_tui.stores.ct import config, order_files, registry
from ct_tui.stores.ct.folders import find_folder, name_of
from ct_tui.stores.ct.grammar.ids import is_order
from ct_tui.stores.ct.grammar.learnings import read_learnings
from ct_tui.stores.ct.grammar.paths import LEARNINGS_FILE
from ct_tui.stores.ct.survey import survey
from ct_tui.workspace.commits import CommitLibrary
from ct_tui.writing.guard import writable_target
from ct_tui.writing.loader import Loader


class Lookup:
    def __init__(self, loader: Loader, commits: CommitLibrary, cache: Path | None = None) -> None:
        self._loader, self._roots, self._commits, self._cache = loader, loader.roots, commits, cache
        self._learnings: dict[Path, Document] = {}
        self._ignored: dict[Path, bool] = {}

    def exists(self, path: Path) -> bool:
        return reading.exists(path)

    def document(self, path: Path) -> Document | None:
        return self._loader.document(path)

    def rules_files(self) -> list[RulesFile]:
        roots = self._roots
        published = (
            PublishedRules(each, roots.name, self._text(each.path), self._is_linked(each), self.is_private)
            for each in roots.destinations
        )
        if not self._loader.stores.abilities.allows(Decision.PROMOTE):
            return list(published)
        return [*published, LocalRules(roots.local_rules, self._text(roots.local_rules))]

    def _text(self, path: Path) -> str:
        with suppress(FileError):
            return document.text if (document := self.document(path)) else ""
        return ""

    def _is_linked(self, destination: Destination) -> bool:
        """Whether the file, or a folder between it and the project or the agent's folder, is a link."""
        depth = destination.name.count("/") + (destination.layer is Layer.PROJECT)
        return any(map(os.path.islink, [destination.path, *destination.path.parents][:depth]))

    def require_writable(self, path: Path) -> None:
        writable_target(path, self._loader.stores)

    def empty_document(self, path: Path) -> Document:
        return self._loader.parse_other_version(path, "")

    def link_at(self, path: Path) -> str:
        return os.readlink(path) if os.path.islink(path) else ""

    def text_behind(self, link: Path, leads_to: str) -> str | None:
        with suppress(FileError, ValueError):
            return reading.read_text(link.parent / leads_to)
        return None

    def mode_of(self, path: Path) -> int | None:
        return access.mode_of(path)

    def mode_for_copy(self, source: Path) -> int | None:
        return access.OWNER_ONLY if access.is_closed(source) else None

    def moved_to(self, lesson: AgentLesson) -> StoreFile | None:
        """The journal that git says the lesson's own has become."""
        is_missing = not lesson.is_whole_file and not self.exists(lesson.path)
        if not is_missing or not (path := git.moved_to(lesson.path, self._roots.project)):
            return None
        store = self._loader.stores.other_owner(path)
        if not isinstance(store, AgentStore):
            raise Refused("moved-out-of-reach", ref=lesson.ref, path=path, record=lesson.written_at[0])
        return store.file_at(path)

    def is_private(self, entry: Entry) -> bool:
        if not entry.profile.keeps_records:
            return False
        # Once a link has gone, only its record still says that it led out of the project.
        was_private = not entry.is_in_store and self._loader.stores.records.is_private(entry.written_at[0])
        return was_private or self.is_private_file(entry.path)

    def is_private_file(self, path: Path) -> bool:
        """Whether the file is outside the project, in a local memory, or ignored. If git cannot say, it is private."""
        project, real = Path(os.path.realpath(self._roots.project)), Path(os.path.realpath(path))
        if (
            self._roots.is_memory_folder
            or self._loader.stores.is_outside_project(path)
            or not real.is_relative_to(project)
        ):
            return True
        if "agent-memory-local" in map(str.casefold, (*path.parts[-3:], *real.parts[-3:])):
            return True
        names = {real, Path(os.path.realpath(path.parent), path.name)}
        if path not in self._ignored:
            self._ignored[path] = any(
                not name.is_relative_to(project) or git.may_be_ignored(name, project) for name in names
            )
        return self._ignored[path]

    def ask_git_again(self) -> None:
        self._ignored = {}

    def records_folder(self, lesson: Entry) -> Path:
        stores = self._loader.stores
        if self._roots.is_memory_folder or stores.is_outside_project(lesson.path):
            return stores.records.of_claudes_folder
        return stores.records.private if self.is_private(lesson) else stores.records.shared

    def commit_of(self, lesson: Entry) -> Commit | None:
        """The commit that added another agent's lesson, waiting for git if need be."""
        if not isinstance(lesson, AgentLesson):
            return None
        if self._commits.refresh(self._loader.snapshot()):
            self._loader.use_commits(self._commits.commit_of)
        return self._commits.commit_of(lesson)

    def not_loaded_by(self, destination: Destination) -> Iterable[Reason]:
        return instructions.not_loaded_by(destination, self._roots.agents)

    def is_in_use(self, file: RulesFile) -> bool:
        return instructions.is_in_use(file.destination) if isinstance(file, PublishedRules) else self.exists(file.path)

    def texts(self, layer: Layer) -> Iterable[str]:
        return (text for _, text in order_files.all_texts(self._roots.root(layer)))

    def playbook_prefix(self) -> str:
        return config.playbook_prefix(self._roots)

    def project_prefix(self, folder: Path) -> str:
        return config.project_prefix(folder)

    def other_lessons(self) -> dict[str, tuple[Entry, ...]]:
        """The entries in each other known project's learnings file. One that cannot be read is passed over here."""
        found = {}
        for project in registry.known_projects(self._roots)[1:] if self._roots.tower_folders else ():
            path = project.folder / LEARNINGS_FILE
            with suppress(FileError):
                if not project.problem and (text := reading.read_text(path)):
                    known = self._learnings.get(path)
                    if not known or known.text != text:
                        known = self._learnings[path] = read_learnings(path, Layer.PROJECT, text)
                    found[project.name] = known.entries
        return found

    def projects(self) -> list[KnownProject]:
        return [self._surveyed(project) for project in registry.known_projects(self._roots)]

    def registry_lines(self, project: KnownProject) -> list[str]:
        document = self.document(self._roots.registry)
        return registry.lines_listing(project, self._roots, document.text if document else "")

    def _surveyed(self, project: KnownProject) -> KnownProject:
        return survey(project, self._cache or cache_dir())

    def locate_project(self, path: str) -> tuple[KnownProject, bool, int]:
        """The project at this path, whether the registry lists it, and how many orders it has."""
        folder = find_folder(Path(path))
        listed = any(reading.same_place(folder, row.folder) for row in registry.listed_projects(self._roots))
        count = sum(map(is_order, order_files.order_ids(folder)))
        # Under one name, two projects would count as one witness.
        name, others = name_of(folder), (row for row in registry.listed_projects(self._roots) if not row.problem)
        if not listed and any(project_key(row.name) == project_key(name) for row in others):
            name = project_name(f"{folder.parent.parent.name}-{name}")
        return self._surveyed(KnownProject(name, folder)), listed, count
