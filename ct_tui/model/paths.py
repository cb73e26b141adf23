"""The names of CT's files and folders. No other module spells them out."""

from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from ct_tui.model.destinations import AgentFolders, Destination, destinations
from ct_tui.model.entry import Layer

LEARNINGS_FILE = "_learnings.md"
RETIRED_FILE = "_learnings-retired.md"
STORIES_FILE = "_learnings-stories.md"

FOLDER = "_ct-workorders"


ARCHIVE = "_archive"
TOWER_STATE = "_tower-state.md"
GLOBAL_FOLDER = "control-tower-data"
GLOBAL_CONFIG = "config.yaml"
PROJECT_CONFIGS = ("_tower-config.yaml", "control-tower-config.yaml")  # the one that wins first
LOCAL_RULES_FILE = "_local-rules.md"


class ProjectKind(Enum):
    TOWER = auto()
    PLAIN = auto()  # other agents' stores alone. Its `folder` is where `init` would make CT's
    MEMORY_FOLDER = auto()  # only a folder of memories, opened by its path
    NONE = auto()  # no project, for a command that is about all of them


class Roots(NamedTuple):
    """A project's name, its CT folder and the global one, and every path below them."""

    name: str
    folder: Path
    global_dir: Path
    agents: AgentFolders
    prefix: str = ""  # of the project's own orders: with `LB`, `LB-T0001` is `T0001`
    kind: ProjectKind = ProjectKind.TOWER
    opened: str = ""  # a file of the project that was named on the command line, and is read as a journal

    @property
    def is_memory_folder(self) -> bool:
        return self.kind is ProjectKind.MEMORY_FOLDER

    @property
    def has_a_tree(self) -> bool:
        """Whether the project is a folder of the person's work, in which agents keep their files."""
        return self.kind in (ProjectKind.TOWER, ProjectKind.PLAIN)

    @property
    def tower_folders(self) -> tuple[Path, ...]:
        """CT's folders of the project and of the global layer. Empty for a project without CT."""
        return (self.folder, self.global_dir) if self.kind is ProjectKind.TOWER else ()

    @property
    def project(self) -> Path:
        return self.folder.parent if self.folder.name == FOLDER else self.folder

    @property
    def destinations(self) -> list[Destination]:
        found = destinations(self.project, self.agents)
        return [each for each in found if each.layer is Layer.GLOBAL or not self.is_memory_folder]

    @property
    def place(self) -> Path:
        """The folder by which the project is opened and listed."""
        return self.folder if self.kind is ProjectKind.TOWER else self.project

    @property
    def learnings(self) -> Path:
        return self.folder / LEARNINGS_FILE

    @property
    def retired(self) -> Path:
        """Where `archive` keeps retired entries. The tower does not load it."""
        return self.folder / ARCHIVE / RETIRED_FILE

    @property
    def stories(self) -> Path:
        """Where `shorten` keeps lessons' stories. The tower does not load it."""
        return self.folder / ARCHIVE / STORIES_FILE

    @property
    def local_rules(self) -> Path:
        return self.folder / LOCAL_RULES_FILE

    @property
    def registry(self) -> Path:
        return self.global_dir / "project-registry.md"

    def root(self, layer: Layer) -> Path:
        return self.folder if layer is Layer.PROJECT else self.global_dir

    @property
    def skill_briefs(self) -> Path:
        return self.folder / "_skill-briefs"

    @property
    def global_learnings(self) -> Path:
        return self.global_dir / "learnings"

    def playbooks(self, layer: Layer) -> Path:
        return self._in_layer("playbooks", layer)

    def archived_playbooks(self, layer: Layer) -> Path:
        return self.root(layer) / ARCHIVE / self.playbooks(layer).name

    def workflows(self, layer: Layer) -> Path:
        return self._in_layer("workflows", layer)

    def _in_layer(self, name: str, layer: Layer) -> Path:
        return self.folder / f"_{name}" if layer is Layer.PROJECT else self.global_dir / name
