"""Read what a plan may need beside the snapshot: other files, CT's settings, and the other projects."""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from ct_tui.disk import access, git, reading
from ct_tui.disk.cache import cache_dir
from ct_tui.disk.locations import checkout_of, same_folder_in_other_checkouts
from ct_tui.markdown.escape import project_name
from ct_tui.markdown.marked_block import has_a_block
from ct_tui.markdown.scan import conflict_notices, scan
from ct_tui.markdown.secrets import secret_in
from ct_tui.model.destinations import CLAUDE_FILE, GEMINI_FILE, Destination, by_name
from ct_tui.model.entry import Entry, Layer
from ct_tui.model.errors import FileError, Reason, Refused
from ct_tui.model.history import Commit
from ct_tui.model.identity import KnownProject, project_key
from ct_tui.model.ids import is_order
from ct_tui.model.loading import Loads
from ct_tui.model.paths import LEARNINGS_FILE
from ct_tui.model.profile import Decision
from ct_tui.model.snapshot import Document, Notice, Snapshot
from ct_tui.model.unmerged import MergeState
from ct_tui.rules.rules_files import LocalRules, PublishedRules, RulesFile
from ct_tui.stores.agents.grammar.lesson import AgentLesson, StoreFile
from ct_tui.stores.agents.locations import INDEX_FILE
from ct_tui.stores.agents.shapes import AgentStore
from ct_tui.stores.loading.reader import Reader
from ct_tui.stores.loading.table import read_loads, require_harmless
from ct_tui.stores.tower import config, order_files, registry
from ct_tui.stores.tower.folders import find_folder, name_of
from ct_tui.stores.tower.grammar.learnings import read_learnings
from ct_tui.stores.tower.survey import survey
from ct_tui.workspace.commits import CommitLibrary
from ct_tui.writing.guard import writable_target
from ct_tui.writing.project_reader import ProjectReader


class Lookup:
    def __init__(self, project_reader: ProjectReader, commits: CommitLibrary, cache: Path | None = None) -> None:
        self._project_reader = project_reader
        self._roots = project_reader.roots
        self._commits = commits
        self._cache = cache
        self._learnings: dict[Path, Document] = {}
        self._may_be_ignored: dict[Path, bool] = {}
        self._is_ignored: dict[Path, bool] = {}
        self._named: tuple[Snapshot | None, list[Destination]] = None, []
        self.reads_private_files = True
        self.instruction_paths: list[Path] = []  # as last read, to be watched

    def exists(self, path: Path) -> bool:
        return reading.exists(path)

    def is_one_file(self, path: Path, other: Path) -> bool:
        return reading.same_place(path, other)

    def document(self, path: Path) -> Document | None:
        return self._project_reader.document(path)

    def rules_files(self) -> list[RulesFile]:
        """The files that rules are written to: each once, however many names lead to it."""
        names_by_file: dict[str, list[Destination]] = {}
        for destination in self._destinations():
            names_by_file.setdefault(reading.real_place(destination.path), []).append(destination)
        files: list[RulesFile] = [self._published_under(names) for names in names_by_file.values()]
        if self._project_reader.stores.abilities.allows(Decision.PROMOTE):
            files.append(LocalRules(self._roots.local_rules, self._text(self._roots.local_rules)))
        return files

    def conflicts_in_rules(self) -> list[Notice]:
        """The conflicts in the local rules, and in each instruction file that holds our block."""
        notices: list[Notice] = []
        for file in self.rules_files():
            if isinstance(file, LocalRules) or has_a_block(file.text):
                notices += conflict_notices(file.path, file.text, scan(file.text))
        return notices

    def _destinations(self) -> list[Destination]:
        snapshot = self._project_reader.last_snapshot()
        known_for, named = self._named
        if known_for is not snapshot:
            named = self._project_reader.stores.published_by_name(snapshot)
            self._named = snapshot, named
        return [*self._roots.destinations, *named, *self._unrecorded_destinations(named)]

    def _unrecorded_destinations(self, named: list[Destination]) -> list[Destination]:
        """The agents' own files that hold our block, though a git merge has lost every review line that named them."""
        usual = [by_name(self._roots.project, name) for name in (CLAUDE_FILE, GEMINI_FILE)]
        unnamed = [
            each for each in usual if each not in named and self._project_reader.stores.can_hold_our_block(each.path)
        ]
        return [each for each in unnamed if has_a_block(self._text(each.path))]

    def published_rules(self, to: Destination) -> PublishedRules:
        others = [each for each in self._destinations() if each != to and self.is_one_file(each.path, to.path)]
        return self._published_under([to, *others])

    def _published_under(self, names: list[Destination]) -> PublishedRules:
        is_linked = any(map(self._is_linked, names))
        return PublishedRules(names, self._roots.name, self._text(names[0].path), is_linked, self.is_private)

    def rules_files_elsewhere(self) -> list[RulesFile]:
        """The project's rules files as the repository's other checkouts have them."""
        found: list[RulesFile] = []
        project = self._roots.project
        ours = [file for file in self.rules_files() if file.layer is Layer.PROJECT]
        for place in same_folder_in_other_checkouts(project):
            for file in ours:
                path = place / file.path.relative_to(project)
                text = self.text_behind(path, path.name)
                if text and not self.is_one_file(path, file.path):
                    found.append(self._as_found_at(path, text, file))
        return found

    def _as_found_at(self, path: Path, text: str, file: RulesFile) -> RulesFile:
        if not isinstance(file, PublishedRules):
            return LocalRules(path, text)
        names = [name._replace(path=path) for name in file.names]
        return PublishedRules(names, self._roots.name, text, False, self.is_private)

    def is_ignored(self, path: Path) -> bool:
        """Whether git says that it ignores the file behind this path, which need not exist. Asked once a plan."""
        if path not in self._is_ignored:
            self._is_ignored[path] = self._git_ignores(path)
        return self._is_ignored[path]

    def _git_ignores(self, path: Path) -> bool:
        project = Path(os.path.realpath(self._roots.project))
        real = Path(os.path.realpath(path))
        if checkout_of(project) and real.is_relative_to(project):
            with suppress(git.NoHistory):
                return bool(git.ignored_among(project, [real]))
        return False

    def ignored_files(self) -> list[Path]:
        """The project's files with published lines that git ignores, and one shared record if git ignores it."""
        files = (file for file in self.rules_files() if isinstance(file, PublishedRules))
        paths = [file.path for file in files if file.layer is Layer.PROJECT and file.rules]
        shared = self._project_reader.stores.records.shared
        # Git's patterns seldom tell one record from another.
        records = [path for path in self._project_reader.last_documents() if path.parent == shared]
        paths += records[:1]
        return list(filter(self._git_ignores, paths))

    def destination_at(self, typed: str) -> Destination:
        """The file at a path from the project's root."""
        project = self._roots.project
        path = Path(os.path.abspath(project / typed))
        if not self._project_reader.stores.can_hold_our_block(path):
            raise Refused("not-for-publishing", name=typed)
        usual = (each for each in self._roots.destinations if each.path == path)
        return next(usual, None) or by_name(project, path.relative_to(project).as_posix())

    def _text(self, path: Path) -> str:
        with suppress(FileError):
            document = self.document(path)
            return document.text if document else ""
        return ""

    def _is_linked(self, destination: Destination) -> bool:
        """Whether the file, or a folder between it and the project or the agent's folder, is a link."""
        depth = destination.name.count("/")
        if destination.layer is Layer.PROJECT:
            depth += 1  # a global name starts with the agent's folder, which does not count
        return any(map(os.path.islink, [destination.path, *destination.path.parents][:depth]))

    def require_publishable(self, path: Path) -> None:
        writable_target(path, self._project_reader.stores, holds_our_block=True)

    def journal_list(self, is_private: bool) -> Path:
        added = self._project_reader.stores.added
        return added.private_list if is_private else added.shared_list

    def why_no_journal(self, path: Path) -> Reason | None:
        return self._project_reader.stores.added.why_not(path)

    def empty_document(self, path: Path) -> Document:
        return self._project_reader.parse_other_version(path, "")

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
        if not is_missing:
            return None
        path = git.moved_to(lesson.path, self._roots.project)
        if not path:
            return None
        store = self._project_reader.stores.other_owner(path)
        if not isinstance(store, AgentStore):
            raise Refused("moved-out-of-reach", ref=lesson.ref, path=path, record=lesson.written_at[0])
        return store.file_at(path)

    def is_private(self, entry: Entry) -> bool:
        if not entry.profile.keeps_records:
            return False
        # Once a link has gone, only its record still says that it led out of the project.
        was_private = not entry.is_in_store and self._project_reader.stores.records.is_private(entry.written_at[0])
        return was_private or self.is_private_file(entry.path)

    def is_private_file(self, path: Path) -> bool:
        """Whether the file is outside the project, in a local memory, or ignored. If git cannot say, it is private."""
        project = Path(os.path.realpath(self._roots.project))
        real = Path(os.path.realpath(path))
        if (
            self._roots.is_memory_folder
            or self._project_reader.stores.is_outside_project(path)
            or not real.is_relative_to(project)
        ):
            return True
        folders = (*path.parts[len(self._roots.project.parts) :], *real.parts[len(project.parts) :])
        if "agent-memory-local" in map(str.casefold, folders):
            return True
        # If the file is a link, git may ignore either the link or its target.
        link = Path(os.path.realpath(path.parent), path.name)
        names = {link, real}
        if path not in self._may_be_ignored:
            self._may_be_ignored[path] = any(
                not name.is_relative_to(project) or git.may_be_ignored(name, project) for name in names
            )
        return self._may_be_ignored[path]

    def ask_git_again(self) -> None:
        self._may_be_ignored = {}
        self._is_ignored = {}

    def merge_state(self) -> MergeState:
        from ct_tui.workspace.merges import Merges  # few commands need it

        return Merges(self._project_reader).state()

    def other_version(self, path: Path, text: str) -> Document:
        return self._project_reader.parse_other_version(path, text)

    def merge_lines(self, sides: tuple[str, str, str]) -> str:
        from ct_tui.disk.unmerged import merge_lines

        return merge_lines(sides)

    def shared_records(self) -> Path:
        return self._project_reader.stores.records.shared

    def records_folder(self, lesson: Entry) -> Path:
        """Where the record of this lesson belongs: with the project's shared files only if nothing of it is private."""
        stores = self._project_reader.stores
        if lesson.layer is Layer.GLOBAL:
            return stores.records.of_subagent(lesson.reader)
        if self._roots.is_memory_folder or stores.is_outside_project(lesson.path):
            return stores.records.of_claudes_folder
        # A record finds its lesson by the file's name and the id, which therefore cannot be masked.
        is_named_by_a_secret = isinstance(lesson, AgentLesson) and secret_in(f"{lesson.file.name} {lesson.id}")
        if is_named_by_a_secret or self.is_private(lesson):
            return stores.records.private
        return stores.records.shared

    def commit_of(self, lesson: Entry) -> Commit | None:
        """The commit that added another agent's lesson, waiting for git if need be."""
        if not isinstance(lesson, AgentLesson):
            return None
        if self._commits.refresh(self._project_reader.snapshot()):
            self._project_reader.use_commits(self._commits.commit_of)
        return self._commits.commit_of(lesson)

    def loads(self, assuming: Mapping[Path, str] | None = None) -> Loads:
        if self._roots.is_memory_folder:
            return Loads()
        loads = read_loads(self._reader(assuming or {}))
        stores = self._project_reader.stores
        self.instruction_paths = [file.path for agent in loads.agents for file in agent.files if file.text]
        by_hand = (
            file
            for file in loads.written_by_hand
            if not stores.other_owner(file.path) and not stores.tower.owns(file.path)
        )
        return loads._replace(written_by_hand=tuple(by_hand))

    def _reader(self, assuming: Mapping[Path, str]) -> Reader:
        index = self._project_reader.stores.memories.own_folder / INDEX_FILE
        leaves_out = None if self.reads_private_files else self._is_on_no_clone
        environment = os.environ if self.reads_private_files else {}
        return Reader(self._roots.project, self._roots.agents, index, assuming, leaves_out, environment)

    def _is_on_no_clone(self, path: Path) -> bool:
        root = checkout_of(self._roots.project) or self._roots.project
        return not path.is_relative_to(root) or git.may_be_ignored(path, root)

    def require_harmless(self, new: Path) -> None:
        require_harmless(self._reader({}), new)

    def texts(self, layer: Layer) -> Iterable[str]:
        return (text for _, text in order_files.all_texts(self._roots.root(layer)))

    def playbook_prefix(self) -> str:
        return config.playbook_prefix(self._roots)

    def project_prefix(self, folder: Path) -> str:
        return config.project_prefix(folder)

    def other_lessons(self) -> dict[str, tuple[Entry, ...]]:
        """The entries in each other known project's learnings file. One that cannot be read is passed over here."""
        if not self._roots.tower_folders:
            return {}
        found = {}
        for project in registry.known_projects(self._roots)[1:]:
            if project.problem:
                continue
            with suppress(FileError):
                learnings = self._learnings_at(project.folder / LEARNINGS_FILE)
                if learnings:
                    found[project.name] = learnings.entries
        return found

    def _learnings_at(self, path: Path) -> Document | None:
        """Another project's learnings file, parsed again only if it has changed. None if it is missing or empty."""
        text = reading.read_text(path)
        if not text:
            return None
        known = self._learnings.get(path)
        if not known or known.text != text:
            known = read_learnings(path, Layer.PROJECT, text)
            self._learnings[path] = known
        return known

    def projects(self, own_stamps: Mapping[str, int | None] | None = None) -> list[KnownProject]:
        """CT's known projects, each surveyed. `own_stamps` spare this project's files a second listing."""
        found = []
        for project in registry.known_projects(self._roots):
            stamps = own_stamps if project.folder == self._roots.folder else None
            found.append(self._surveyed(project, stamps))
        return found

    def _surveyed(self, project: KnownProject, stamps: Mapping[str, int | None] | None = None) -> KnownProject:
        return survey(project, self._cache or cache_dir(), stamps)

    def registry_lines(self, project: KnownProject) -> list[str]:
        document = self.document(self._roots.registry)
        return registry.lines_listing(project, self._roots, document.text if document else "")

    def locate_project(self, path: str) -> tuple[KnownProject, bool, int]:
        """The project at this path, whether the registry lists it, and how many orders it has."""
        folder = find_folder(Path(path))
        listed = any(reading.same_place(folder, row.folder) for row in registry.listed_projects(self._roots))
        count = sum(map(is_order, order_files.order_ids(folder)))
        name = name_of(folder)
        # Under one name, two projects would count as one witness.
        others = (row for row in registry.listed_projects(self._roots) if not row.problem)
        if not listed and any(project_key(row.name) == project_key(name) for row in others):
            name = project_name(f"{folder.parent.parent.name}-{name}")
        return self._surveyed(KnownProject(name, folder)), listed, count
