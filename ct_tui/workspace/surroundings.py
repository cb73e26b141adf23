"""What lies around the learnings: orders, other projects, settings. Each is read when first needed, and kept."""

from collections.abc import Iterable
from pathlib import Path
from threading import RLock

from ct_tui.analysis.evidence import EvidenceIndex, names_of
from ct_tui.analysis.similarity import Similarity
from ct_tui.markdown.ids import is_order
from ct_tui.model import Kind, Layer
from ct_tui.rules.dormancy import Project
from ct_tui.snapshot import Document, Snapshot
from ct_tui.store import orders, reading, registry
from ct_tui.store.learnings import Loader
from ct_tui.store.locations import find_folder, name_of

_ORDERS_SAMPLED = 300


class Surroundings:
    """The dashboard's indexing thread and its writing thread both come here."""

    def __init__(self, loader: Loader) -> None:
        self._loader, self._roots = loader, loader.roots
        self._orders = orders.OrderLoader(self._roots.folder)
        self._index: EvidenceIndex | None = None
        self._indexing = RLock()
        self._similarity: tuple[Snapshot, Similarity] | None = None
        self._surveys: dict[tuple[object, ...], tuple[int, Project]] = {}

    def exists(self, path: Path) -> bool:
        return reading.exists(path)

    def document(self, path: Path) -> Document | None:
        return self._loader.document(path)

    def texts(self, layer: Layer) -> Iterable[str]:
        return (text for _, text in orders.all_texts(self._roots.root(layer)))

    def order_texts(self) -> Iterable[str]:
        return orders.recent_order_texts(self._roots.folder, _ORDERS_SAMPLED)

    def read_order(self, path: Path) -> str:
        return orders.read_order_text(path)

    def has_order(self, order_id: str) -> bool:
        return any(order_id in names_of(found) for found in orders.order_ids(self._roots.folder))

    def order_status(self, order_id: str) -> str:
        return next((order.metadata.status for order in self.evidence().files(order_id)), "")

    def playbook_prefix(self) -> str:
        from ct_tui.store.tower_config import playbook_prefix

        return playbook_prefix(self._roots)

    @property
    def has_evidence(self) -> bool:
        return self._index is not None

    def evidence(self) -> EvidenceIndex:
        return self._index or self.refresh_evidence()

    def refresh_evidence(self) -> EvidenceIndex:
        """The same index as before when no order has changed."""
        with self._indexing:
            if self._orders.refresh() or self._index is None:
                self._index = EvidenceIndex(self._roots.name, self._orders.orders, self._orders.notices, self._index)
            return self._index

    def similarity(self, snapshot: Snapshot) -> Similarity:
        known = self._similarity
        if known is None or known[0] is not snapshot:
            entries = [entry for entry in snapshot.entries if entry.kind is not Kind.QUESTION]
            known = self._similarity = snapshot, Similarity(entries, known[1] if known else None)
        return known[1]

    def projects(self) -> list[Project]:
        return [self._surveyed(project) for project in registry.known_projects(self._roots)]

    def _surveyed(self, project: Project) -> Project:
        stamp = 0 if project.problem else orders.folder_stamp(project.folder)
        key = project.name, project.folder, project.active
        if key not in self._surveys or self._surveys[key][0] != stamp:
            self._surveys[key] = stamp, registry.survey(project)
        return self._surveys[key][1]

    def locate_project(self, path: str) -> tuple[Project, bool, int]:
        """The project at this path, whether the registry lists it, and how many orders it has."""
        folder = find_folder(Path(path))
        listed = any(reading.same_place(folder, row.folder) for row in registry.listed_projects(self._roots))
        count = sum(map(is_order, orders.order_ids(folder)))
        return registry.survey(Project(name_of(folder), folder)), listed, count
