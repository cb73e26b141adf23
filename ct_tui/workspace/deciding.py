"""Plan a decision against the files as they now are."""

from collections.abc import Callable
from functools import partial
from itertools import chain

from ct_tui.actions.context import Context
from ct_tui.actions.verbs import VERBS
from ct_tui.model.entry import Entry
from ct_tui.model.errors import Refused
from ct_tui.model.plans import Decision, Result
from ct_tui.model.snapshot import Snapshot
from ct_tui.workspace.writer import Intent, Writer

_ATTEMPTS = 8
_OWN_EDITS_KEPT = 256


class Decider:
    def __init__(self, writer: Writer, context: Callable[[Snapshot], Context]) -> None:
        self._writer, self._context, self.loader = writer, context, writer.loader
        self._own_edits: dict[str, str] = {}

    def decide(self, decision: Decision, dry_run: bool = False) -> Result:
        result = self._writer.carry_out(partial(self._plan, decision), dry_run)
        edits = () if dry_run else result.plan.edits
        self._own_edits |= {e.before: e.after for e in edits if e.unit == "entry" and e.before and e.after}
        self._own_edits = dict(list(self._own_edits.items())[-_OWN_EDITS_KEPT:])
        return result

    def _plan(self, decision: Decision) -> Intent:
        snapshot = self.loader.snapshot()
        found = {entry.ref: entry for entry in (self._as_seen(snapshot, entry) for entry in decision.entries)}
        into = decision.into and self._as_seen(snapshot, decision.into)
        context = self._context(snapshot)
        plan = VERBS[decision.verb](context, decision._replace(entries=tuple(found.values()), into=into))
        named = [outcome.values["ref"] for outcome in plan.outcomes if "ref" in outcome.values]
        return Intent(plan, decision.verb, tuple(found or named[: 1 if plan.subject else None]))

    def _as_seen(self, snapshot: Snapshot, seen: Entry) -> Entry:
        """The entry with the text that the person saw, or that our own last decisions made of it."""
        document = snapshot.documents.get(seen.path) or self.loader.document(seen.path)
        text = seen.text
        for _ in range(_ATTEMPTS):
            if document and text in document.by_text:
                namesakes = chain([snapshot.by_ref.get(seen.ref)], snapshot.with_id(seen.id))
                return next(entry for entry in namesakes if entry and (entry.path, entry.text) == (seen.path, text))
            text = self._own_edits.get(text, text)
        now = next((entry for entry in snapshot.with_id(seen.id) if entry.key == seen.key), None)
        if now is None:
            raise Refused("entry-gone", ref=seen.ref)
        raise Refused("entry-changed", ref=seen.ref, text=now.text)
