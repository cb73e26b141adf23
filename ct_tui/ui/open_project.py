"""The open project: what its files hold now, what the person has marked and filtered, and keeping both current."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from textual.signal import Signal

from ct_tui.model.changes import spoken_verb
from ct_tui.model.entry import Entry
from ct_tui.model.errors import CtError
from ct_tui.model.history import Commit
from ct_tui.model.plans import Inquiry, Proposal, Result
from ct_tui.model.snapshot import Snapshot
from ct_tui.present.writes import announcement
from ct_tui.ui.round import Round
from ct_tui.ui.selection import Selection
from ct_tui.ui.shell import Shell
from ct_tui.ui.workers import aside, in_turn
from ct_tui.workspace.analysis import Analysis
from ct_tui.workspace.everywhere import Everywhere, LearnedIn, LessonsElsewhere
from ct_tui.workspace.facade import Workspace
from ct_tui.workspace.known_projects import remember
from ct_tui.workspace.live import Evidence, LiveReader, News, QueueItem, Reading, Sprint

# Analysis competes with the keys for the interpreter, so it waits for a pause in the changes: the longer it will
# take, the longer a pause.
_SHORTEST_PAUSE = 0.4
_LONGEST_PAUSE = 15.0
_PAUSE_PER_ENTRY = 0.002

Answer = TypeVar("Answer", bound=Result | Proposal | Inquiry)


class OpenProject:
    def __init__(
        self, app: Shell, workspace: Workspace, sprint: Sprint | None, with_queue: bool, part_of: Round | None = None
    ) -> None:
        self.app = app
        self.tr = app.tr
        self.workspace = workspace
        self.round = part_of
        self._folder_in_round = part_of.current.folder if part_of else None
        self.everywhere = part_of.everywhere if part_of else Everywhere(workspace)
        self.since = sprint
        self.is_widened = bool(part_of and not sprint)
        self.reader = LiveReader(workspace)
        if with_queue:
            self.reading = self.reader.read(sprint, self.is_widened, with_losses=False)
        else:
            self.reading = Reading(workspace.snapshot())
        self.analysis: Analysis | None = None
        self.selection = Selection()
        self._elsewhere: LessonsElsewhere | None = None
        self.has_read_the_others = asyncio.Event()
        self.news: dict[str, str] = {}  # refs that someone else added or changed, and that were not yet looked at
        self.decided = part_of.decided_here if part_of else {}  # the verb that took each ref out of the queue
        self.changed: Signal[Entry | None] = Signal(app, "changed")  # with the entry that the cursor should go to
        self.recounted: Signal[None] = Signal(app, "recounted")  # the queues of the other projects
        self._note_the_queue()
        self._own_texts: set[str | None] = set()  # of our last write
        self._evidence: dict[tuple[str, Commit | None], asyncio.Future[list[Evidence]]] = {}  # by text and commit
        self._last_evidence: dict[str, list[Evidence]] = {}  # by its ref
        self._files_changed = asyncio.Event()
        self._needs_analysis = asyncio.Event()
        self._analysed = asyncio.Event()
        self._analysing = asyncio.Lock()
        self._reread_orders = True

    @property
    def snapshot(self) -> Snapshot:
        return self.reading.snapshot

    @property
    def erasers(self) -> dict[str, Commit]:
        """By ref, the commit that erased each confirmed lesson. Empty until the analysis has asked git."""
        return self.analysis.erasers if self.analysis else {}

    def current(self, entry: Entry | None) -> Entry | None:
        """The entry as the latest snapshot has it, since the analysis may be a moment older."""
        return self.snapshot.by_ref.get(entry.ref) if entry else None

    def _note_the_queue(self) -> None:
        self.waiting: dict[str, QueueItem] = {item.entry.ref: item for item in self.reading.queue or ()}
        self._tell_the_round()

    def _tell_the_round(self) -> None:
        if self.round and self._folder_in_round == self.round.current.folder:
            self.round.note(self.round.current, self.snapshot, self.reading.queue or ())
            self.round.note_tally(self.tally)

    @property
    def tally(self) -> Counter[str]:
        """How many lessons each verb has taken out of this project's queue."""
        return Counter(verb for ref, verb in self.decided.items() if ref not in self.waiting)

    def elsewhere(self, entry: Entry) -> list[LearnedIn]:
        """The same lesson in other projects, once those have been read."""
        return self._elsewhere.of(entry) if self._elsewhere else []

    async def analysed(self) -> Analysis:
        if self.analysis is None:
            self.app.say(self.tr("indexing"), "muted")
            await self._analysed.wait()
            self.app.say("")
        assert self.analysis is not None
        return self.analysis

    def shown(self, entries: Iterable[Entry]) -> dict[str, News]:
        """The news on each entry's card, by ref, which a confirm or a skip settles."""
        return {entry.ref: self.analysis.news.all_of(entry) for entry in entries} if self.analysis else {}

    def known_evidence(self, entry: Entry) -> list[Evidence] | None:
        """The evidence last found for this entry. It may be for an earlier text, so that the card does not blink."""
        return self._last_evidence.get(entry.ref)

    async def evidence(self, entry: Entry) -> list[Evidence]:
        analysis = await self.analysed()
        key = (entry.text, entry.commit)
        if key not in self._evidence:
            self._evidence[key] = aside(partial(analysis.all_evidence, entry))
        found = await asyncio.shield(self._evidence[key])
        self._last_evidence[entry.ref] = found
        return found

    async def write(self, work: Callable[[], Answer], verb: str = "") -> Answer:
        """Save, then show the files as they are, whether or not the write was refused. The work may ask instead."""
        waited_before = self.waiting

        def save() -> Answer:
            result = work()
            if isinstance(result, Result):  # noted on the same thread, since the watcher's reading may be next in turn
                self._own_texts = {edit.after for edit in result.plan.edits}
            return result

        try:
            result = await in_turn(save)
        except CtError:
            await self.reload()
            raise
        if not isinstance(result, Result):
            return result
        if verb and self.selection.present.keys() & result.plan.refs:
            self.selection.clear()
        written = [file.path for file in result.files] if verb else []
        await self.reload(publish=False, written=written)
        if verb:
            left_the_queue = waited_before.keys() - self.waiting.keys()
            self.decided |= dict.fromkeys(left_the_queue, spoken_verb(verb, result.plan.edits))
        self._tell_the_round()
        self.changed.publish(self.snapshot.by_ref.get(result.plan.subject))
        self.app.announce(*announcement(result, self.snapshot.by_ref, self.tr))
        return result

    async def reload(self, publish: bool = True, written: Sequence[Path] = ()) -> None:
        """Read the files again, and bring the marks, the queue and the news up to date."""
        reading = await in_turn(partial(self.reader.read, self.since, self.is_widened, written=written))
        before = self.reading
        self.reading = reading
        has_new_snapshot = reading.snapshot is not before.snapshot
        if has_new_snapshot:
            self.selection.follow(before.snapshot, reading.snapshot)
        if has_new_snapshot or (reading.needs_analysis and not before.needs_analysis):
            self._needs_analysis.set()
        if reading is not before:
            self._note_the_queue()
            self._tell_news(before)
            if publish:
                self.changed.publish(None)

    def _tell_news(self, before: Reading) -> None:
        """Flag the entries that another program added or changed, and announce them or a newly unreadable file."""
        known = {entry.text for entry in before.snapshot.entries} | self._own_texts
        outside = [entry for entry in self.snapshot.entries if entry.text not in known]
        outside = [entry for entry in outside if not self.snapshot.is_in_conflict(entry)]
        for entry in outside:
            self.news[entry.ref] = "changed" if before.snapshot.with_id(entry.id) else "new"
        unread = [each for each in self.snapshot.notices if each.unreadable and each not in before.snapshot.notices]
        if unread:
            self.app.announce(self.tr.reason(unread[0].reason), "bad")
        elif outside:
            self.app.announce(self.tr("changed-outside", refs=[entry.ref for entry in outside]), "accent")

    def check_files(self, orders_too: bool = True) -> None:
        if orders_too:
            self._reread_orders = True
            self._needs_analysis.set()
        self._files_changed.set()

    async def keep_current(self) -> None:
        await self.reload()
        await in_turn(partial(remember, self.workspace))
        watching = self.workspace.watch(self.check_files)
        await asyncio.gather(watching, self._keep_reading(), self._keep_analysing(), self._look_at_other_projects())

    async def _look_at_other_projects(self) -> None:
        """Read the other projects' queues and lessons. This waits for the open project's analysis, not to slow it."""
        await self._analysed.wait()
        if self.round:
            await self.round.count(self._counted)
        self._elsewhere = await self.app.background.run(partial(self.everywhere.lessons_apart_from, self.workspace))
        self.has_read_the_others.set()
        if self._elsewhere:
            self.changed.publish(None)

    def _counted(self) -> None:
        self._tell_the_round()  # what this project says of a file that both show is the fresher
        self.recounted.publish(None)

    async def _keep_reading(self) -> None:
        while await self._files_changed.wait():
            self._files_changed.clear()
            await self.reload()

    async def analyse(self) -> None:
        """Analyse the snapshot in the background, and tell the screen if the analysis is a new one."""
        async with self._analysing:
            self._needs_analysis.clear()
            reread = self._reread_orders
            self._reread_orders = False
            analysis = await self.app.background.run(partial(self.reader.analyse, self.snapshot, reread))
            if analysis is self.analysis:
                return
            await self.reload(publish=False)  # for the findings, and for skipped entries that have new evidence
            old = self.analysis
            if old and (old.index is not analysis.index or old.checked_commit != analysis.checked_commit):
                self._evidence.clear()
            self.analysis = analysis
            self._analysed.set()
            self.app.after_an_analysis()
            self.changed.publish(None)

    async def _keep_analysing(self) -> None:
        while True:
            await self.analyse()
            await self._needs_analysis.wait()
            while self._needs_analysis.is_set():
                self._needs_analysis.clear()
                pause = len(self.snapshot.entries) * _PAUSE_PER_ENTRY
                await asyncio.sleep(min(max(pause, _SHORTEST_PAUSE), _LONGEST_PAUSE))
