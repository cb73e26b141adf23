"""Where the flows meet the files: save decisions, take in outside changes, and say what happened."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from textual.app import App

from ct_tui.markdown.language import has_chinese
from ct_tui.messages import Translator
from ct_tui.model.entry import Entry
from ct_tui.model.errors import CtError, FileError, Reason, Refused
from ct_tui.model.plans import Decision, Result
from ct_tui.ui.backstage import Backstage
from ct_tui.ui.board import Reading, identity
from ct_tui.ui.keyboard import Keyboard
from ct_tui.ui.view import View

if TYPE_CHECKING:
    from ct_tui.ui.dialogs.base import Dialog
    from ct_tui.workspace.analysis import Analysis

T = TypeVar("T")

# Analysis competes with the keys for the interpreter, so it waits for a pause in the decisions.
_ANALYSIS_PAUSE = 0.5
_POLLS_PER_ORDER_CHECK = 5


class Desk:
    def __init__(self, app: App[Any], view: View, backstage: Backstage, keyboard: Keyboard) -> None:
        self.app, self.view, self.backstage, self.keyboard = app, view, backstage, keyboard
        self.board, self.words, self.workspace = view.board, view.board.words, backstage.workspace
        self.is_repeat = False  # the key that is being handled was held or double-tapped
        self.tasks: set[asyncio.Future[Any]] = set()
        self._stale = asyncio.Event()
        self._reread_orders, self._polls, self._reload_waiting = True, 0, False

    def spawn(self, work: Awaitable[T]) -> asyncio.Future[T]:
        """A refusal becomes a message. Any other failure is a bug, and ends the app with its traceback."""

        def done(task: asyncio.Future[Any]) -> None:
            self.tasks.discard(task)
            error = None if task.cancelled() else task.exception()
            if isinstance(error, CtError):
                self.complain(error)
            elif isinstance(error, Exception):
                self.app.call_next(_raise, error)

        task = asyncio.ensure_future(work)
        self.tasks.add(task)
        task.add_done_callback(done)
        return task

    def say(self, code: str, style: str = "", /, **values: object) -> None:
        self.view.say(self.words(code, **values), style)

    def words_of(self, entry: Entry) -> Translator:
        """What goes into the file follows the entry's language, not the interface's."""
        return Translator("zh-TW" if has_chinese(entry.title) else "en", self.words.how_to)

    def complain(self, error: CtError) -> None:
        self.view.say(self.words.reason(error.reason), "bad" if isinstance(error, FileError) else "warn")

    def entry(self) -> Entry:
        if self.view.entry is None:
            raise Refused("no-entry-here")
        return self.view.entry

    def targets(self) -> tuple[Entry, ...]:
        """The marked entries, else the one under the cursor."""
        return tuple(self.board.marked()) or (self.entry(),)

    async def ask(self, dialog: Dialog[T]) -> T | None:
        answer: asyncio.Future[T | None] = asyncio.get_running_loop().create_future()
        self.keyboard.hold()
        self.app.push_screen(dialog, answer.set_result)
        return await answer

    def insight(self) -> Analysis:
        if self.board.insight is None:
            raise Refused("still-indexing")
        return self.board.insight

    def decide(self, decision: Decision) -> asyncio.Future[Result]:
        """Returns at once. In Review the next card shows before the file is written."""
        board, who = self.board, [identity(entry) for entry in decision.entries]
        waiting = {identity(card.entry) for card in board.queue}
        board.decided |= dict.fromkeys(waiting.intersection(who), decision.verb)
        board.in_flight += who
        saved = self.write(lambda: self.workspace.apply(decision), decision.entries)
        if not self.view.tab.holds_on:
            self.view.rebuild()
        return saved

    def write(self, work: Callable[[], Result], entries: tuple[Entry, ...] = ()) -> asyncio.Future[Result]:
        sprint, insight = self.board.sprint, self.board.insight

        def attempt() -> tuple[Result | CtError, Reading]:
            try:
                outcome: Result | CtError = work()
            except CtError as error:
                outcome = error
            return outcome, self.backstage.read(sprint, insight)

        return self.spawn(self._written(self.backstage.in_turn(attempt), entries))

    async def _written(
        self, saving: asyncio.Future[tuple[Result | CtError, Reading]], entries: tuple[Entry, ...]
    ) -> Result:
        try:
            outcome, reading = await saving
        finally:
            for entry in entries:
                self.board.in_flight.remove(identity(entry))
        if isinstance(outcome, CtError):
            self._take(reading, set())
            if entries and not self.board.in_flight:
                self.view.select(entries[0])
            raise outcome
        for entry in entries:
            self.board.marks.pop(identity(entry), None)
        self._take(reading, {edit.after for edit in outcome.plan.edits})
        for subject in self.board.snapshot.with_id(outcome.plan.subject.partition("#")[0]):
            if subject.ref == outcome.plan.subject:
                self.view.select(subject)
        self._announce(outcome)
        return outcome

    def _announce(self, result: Result) -> None:
        outcomes, words = [o for o in result.plan.outcomes if o.code != "creates-global"], self.words
        text = " · ".join(map(words.reason, outcomes))
        if len(outcomes) > 3:
            text = words("bulk", n=len(outcomes), refs=[_subject(outcome) for outcome in outcomes])
        is_undo = any(outcome.code == "undone" for outcome in outcomes)
        hint = words("redo-hint" if is_undo else "undo-hint") if result.operation else ""
        self.view.say(text, "good" if result.operation else "", hint)

    def files_changed(self, by_event: bool) -> None:
        self._polls += 1
        if by_event or self._polls % _POLLS_PER_ORDER_CHECK == 0:
            self._reread_orders = True
            self._stale.set()
        if not self._reload_waiting:
            self._reload_waiting = True
            self.spawn(self.reload())

    async def reload(self) -> None:
        def read() -> Reading:
            self._reload_waiting = False
            return self.backstage.read(self.board.sprint, self.board.insight)

        reading = await self.backstage.in_turn(read)
        if reading is not self.board.reading:
            self._take(reading, set())

    def _take(self, reading: Reading, own_texts: set[str | None]) -> None:
        before = self.board.reading
        outside = self.board.take(reading, own_texts)
        self.view.rebuild()
        unread = [n for n in reading.snapshot.notices if n.unreadable and n not in before.snapshot.notices]
        if {*map(identity, reading.overwritten)} - {*map(identity, before.overwritten)}:
            self.say("decisions-overwritten", "warn", refs=[entry.ref for entry in reading.overwritten])
        elif unread:
            self.view.say(self.words.reason(unread[0].reason), "bad")
        elif outside:
            self.say("changed-outside", "accent", refs=[entry.ref for entry in outside])
        if reading.snapshot is not before.snapshot:
            self._stale.set()

    async def keep_analysing(self) -> None:
        while True:
            self._stale.clear()
            snapshot, known = self.board.snapshot, self.board.insight
            reread, self._reread_orders = self._reread_orders, False
            insight = await self.backstage.aside(partial(self.backstage.analyse, snapshot, known, reread))
            if insight is not known:
                self.board.insight = insight
                self.view.rebuild()
                await self.reload()
            await self._stale.wait()
            while self._stale.is_set() and not self.view.tab.needs_insight:
                self._stale.clear()
                await asyncio.sleep(_ANALYSIS_PAUSE)


def _subject(outcome: Reason) -> object:
    return outcome.values.get("ref") or outcome.values.get("refs")


def _raise(error: Exception) -> None:
    raise error
