"""Plan a request for a preview, and plan it again under the lock to write it."""

from collections.abc import Callable, Mapping
from datetime import date
from functools import partial
from itertools import chain
from pathlib import Path

from ct_tui.actions.context import Context, Files, NewsSource, Orders
from ct_tui.markdown.locating import entries_saying
from ct_tui.model.entry import Entry
from ct_tui.model.errors import Refused
from ct_tui.model.losses import Losses
from ct_tui.model.plans import Inquiry, Plan, Proposal, Request, Result
from ct_tui.model.snapshot import Snapshot
from ct_tui.workspace.decisions import VERBS
from ct_tui.writing.writer import Intent, Writer

_OWN_EDITS_FOLLOWED = 8
_OWN_EDITS_KEPT = 256


class _MustAsk(Exception):
    """Leaves the writer, and its lock, with nothing written."""

    def __init__(self, what: Proposal | Inquiry) -> None:
        self.what = what


class Decider:
    def __init__(
        self, writer: Writer, files: Files, orders: Orders, news: NewsSource, today: Callable[[], date]
    ) -> None:
        self._writer = writer
        self._project_reader = writer.project_reader
        self._files = files
        self._orders = orders
        self._news = news
        self._today = today
        self._own_edits: dict[str, str] = {}

    def propose(self, request: Request) -> Proposal | Inquiry:
        snapshot = self._writer.settled()
        planned = request.plan(self._context(snapshot, self._writer.losses.look(snapshot)))
        return planned if isinstance(planned, Inquiry) else Proposal(request, planned)

    def decide(self, request: Request) -> Result | Proposal | Inquiry:
        """Write at once what needs no question or preview. The files are then read only once, under the lock."""
        if type(request) not in VERBS:
            return self.propose(request)

        def check(planned: Plan | Inquiry) -> None:
            if isinstance(planned, Inquiry):
                raise _MustAsk(planned)
            if planned.needs_consent or planned.options:
                raise _MustAsk(Proposal(request, planned))

        try:
            return self._carry_out(request, check)
        except _MustAsk as stop:
            return stop.what

    def preview(self, proposal: Proposal) -> Result:
        return self._writer.carry_out(lambda: _intent(proposal.request, proposal.plan), dry_run=True)

    def commit(self, proposal: Proposal, approved: bool) -> Result:
        """Write a proposal. It is planned again under the lock, since the gates must hold for the files as written."""

        def check(plan: Plan | Inquiry) -> None:
            if isinstance(plan, Inquiry):
                return
            if approved and plan.edits != proposal.plan.edits:
                raise Refused("plan-changed")
            if plan.needs_consent and not approved:
                raise Refused("needs-yes")

        return self._carry_out(proposal.request, check)

    def commit_unseen(self, request: Request) -> Result:
        return self._carry_out(request, lambda plan: None)

    def _carry_out(self, request: Request, check: Callable[[Plan | Inquiry], None]) -> Result:
        """Plan the request under the lock, and write the plan unless `check` raises."""

        def intend() -> Intent:
            snapshot = self._project_reader.snapshot()
            plan = request.plan(self._context(snapshot, self._writer.losses.outstanding(snapshot)))
            check(plan)
            if isinstance(plan, Inquiry):
                raise Refused(plan.reason.code, **plan.reason.values)
            return _intent(request, plan)

        result = self._writer.carry_out(intend)
        self._remember_own_edits(result.plan)
        return result

    def _remember_own_edits(self, plan: Plan) -> None:
        for edit in plan.edits:
            if edit.unit == "entry" and edit.before and edit.after:
                self._own_edits[edit.before] = edit.after
        latest = list(self._own_edits.items())[-_OWN_EDITS_KEPT:]
        self._own_edits = dict(latest)

    def _context(self, snapshot: Snapshot, losses: Losses) -> Context:
        self._files.ask_git_again()
        return Context(
            roots=self._project_reader.roots,
            snapshot=snapshot,
            reviewed=self._writer.losses.reviewed_here(snapshot),
            today=self._today(),
            files=self._files,
            orders=self._orders,
            news=self._news,
            current=partial(self._to_decide_on, snapshot),
            blocks_written=self._blocks,
            losses=losses,
            text_of_copy=self._writer.losses.text_of_copy,
        )

    def _blocks(self, path: Path) -> list[str]:
        """The blocks that the journal says we have written to this file."""
        edits = (edit for operation in self._writer.undo_log.finished()[0] for edit in operation.edits)
        return [edit.after for edit in edits if edit.path == path and edit.unit == "block" and edit.after]

    def _to_decide_on(self, snapshot: Snapshot, seen: Entry) -> Entry:
        """The entry as it was seen. Refuses one in conflict, whose verdict could else go to a record unhindered."""
        conflict = snapshot.conflict_of(snapshot.by_ref.get(seen.ref, seen))
        if conflict:
            raise Refused("unresolved-merge", path=conflict.path, line=conflict.line)
        return self._as_seen(snapshot, seen)

    def _as_seen(self, snapshot: Snapshot, seen: Entry) -> Entry:
        """The entry with the text that the person saw, or that our own last decisions made of it."""
        if snapshot.by_ref.get(seen.ref) is seen:
            return seen
        if seen.profile.keeps_records:
            return _lesson_as_seen(snapshot, seen, self._own_edits)
        document = snapshot.documents.get(seen.path) or self._project_reader.document(seen.path)
        text = seen.text
        for _ in range(_OWN_EDITS_FOLLOWED):
            alike = entries_saying(document, text) if document else []
            if alike:
                text = alike[0].text
                likeliest_first = chain([snapshot.by_ref.get(seen.ref)], snapshot.with_id(seen.id), snapshot.entries)
                return next(
                    entry for entry in likeliest_first if entry and (entry.path, entry.text) == (seen.path, text)
                )
            text = self._own_edits.get(text, text)
        now = next((entry for entry in snapshot.with_id(seen.id) if entry.key == seen.key), None)
        if now is None:
            raise Refused("entry-gone", ref=seen.ref)
        raise Refused("entry-changed", ref=seen.ref, text=now.text)


def _lesson_as_seen(snapshot: Snapshot, seen: Entry, own_edits: Mapping[str, str]) -> Entry:
    """Another agent's lesson with the words that the person saw, or with the wording that we have since given it."""
    namesakes = [entry for entry in snapshot.by_ref.values() if entry.id == seen.id and entry.path == seen.path]
    same = [entry for entry in namesakes if (entry.own_words, entry.hook) == (seen.own_words, seen.hook)]
    same = same or [entry for entry in namesakes if entry.text == own_edits.get(seen.text)]
    if same:
        return min(same, key=lambda entry: (entry.ref != seen.ref, entry.is_in_store != seen.is_in_store))
    now = next((entry for entry in namesakes if entry.ref == seen.ref and entry.is_in_store), None)
    if now:
        raise Refused("entry-changed", ref=seen.ref, text=now.text)
    raise Refused("entry-gone", ref=seen.ref)


def _intent(request: Request, plan: Plan) -> Intent:
    return Intent(plan, VERBS[type(request)], plan.refs)
