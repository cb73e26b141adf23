"""Read what a plan may need beside the snapshot: other files, CT's settings, and the other projects."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from ct_tui.disk import reading
from ct_tui.disk.cache import cache_dir
from ct_tui.markdown.escape import project_name
from ct_tui.model.destinations import Destination
from ct_tui.model.entry import Entry, Layer
from ct_tui.model.errors import FileError, Reason
from ct_tui.model.identity import KnownProject, project_key
from ct_tui.model.snapshot import Document
from ct_tui.rules.rules_files import LocalRules, PublishedRules, RulesFile
from ct_tui.stores import instructions
from ct_tui.stores.ct import config, order_files, registry
from ct_tui.stores.ct.folders import find_folder, name_of
from ct_tui.stores.ct.grammar.ids import is_order
from ct_tui.stores.ct.grammar.learnings import read_learnings
from ct_tui.stores.ct.grammar.paths import LEARNINGS_FILE
from ct_tui.stores.ct.survey import survey
from ct_tui.writing.guard import writable_target
from ct_tui.writing.loader import Loader


class Lookup:
    def __init__(self, loader: Loader, cache: Path | None = None) -> None:
        self._loader, self._roots, self._cache = loader, loader.roots, cache
        self._learnings: dict[Path, Document] = {}

    def exists(self, path: Path) -> bool:
        return reading.exists(path)

    def document(self, path: Path) -> Document | None:
        return self._loader.document(path)

    def rules_files(self) -> list[RulesFile]:
        roots = self._roots
        published = (
            PublishedRules(each, roots.name, self.document, self._is_linked(each)) for each in roots.destinations
        )
        return [*published, LocalRules(roots.local_rules, self.document)]

    def _is_linked(self, destination: Destination) -> bool:
        """Whether the file, or a folder between it and the project or the agent's folder, is a link."""
        depth = destination.name.count("/") + (destination.layer is Layer.PROJECT)
        return any(map(os.path.islink, [destination.path, *destination.path.parents][:depth]))

    def require_writable(self, path: Path) -> None:
        writable_target(path, self._roots)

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
        for project in registry.known_projects(self._roots)[1:]:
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
