"""A rejection names the repeats that were there already, so that none is later taken for the lesson written again."""

from collections.abc import Sequence

from ct_tui.actions.context import Context
from ct_tui.actions.planning import as_annotation
from ct_tui.actions.recording import would_reveal
from ct_tui.actions.requiring import editable
from ct_tui.entries.editing import noted, style_of
from ct_tui.model.entry import Entry, Event, Layer, ReviewLine
from ct_tui.model.errors import because
from ct_tui.model.plans import Plan
from ct_tui.rules.origins import is_a_copy
from ct_tui.rules.pairs import are_distinct

# After "rejected" or "withdrawn". An earlier release wrote neither. This is a stored format.
_BESIDE, _ALONE = ("beside", "並存"), ("alone", "單獨")


def may_name(context: Context, noting: Entry, named: Entry) -> bool:
    """A project's id means nothing in the global layer, and no word of a private lesson enters the project."""
    if noting.layer is Layer.GLOBAL and named.layer is Layer.PROJECT:
        return False
    return not would_reveal(context, named, noting)


class Neighbours:
    """Those of all the lessons that one decision turns down."""

    def __init__(self, context: Context, leaving: Sequence[Entry]) -> None:
        self._context, snapshot, refs = context, context.snapshot, {entry.ref for entry in leaving}
        repeats = context.orders.similarity(snapshot).repeats
        self._of = {
            lesson.ref: [
                other
                for other in repeats.of(lesson, thoroughly=True)
                if other.is_active
                and other.ref not in refs
                and not are_distinct(lesson, other)
                and not is_a_copy(lesson, other, snapshot, context.roots.name)
            ]
            for lesson in leaving
            if lesson.is_lesson and lesson.is_active
        }

    def named_in(self, review: ReviewLine, lesson: Entry) -> ReviewLine:
        if lesson.ref not in self._of:
            return review
        names = [other.ref for other in self._of[lesson.ref] if may_name(self._context, lesson, other)]
        word = style_of(editable(lesson).verdicts).language.pick(*(_BESIDE if names else _ALONE))
        return review._replace(subject=f"{word} {', '.join(names)}".rstrip())

    def plan(self) -> Plan:
        """Says which stay. One that may not be named keeps the link itself."""
        context, unnamed = self._context, dict[Entry, list[str]]()
        for ref, others in self._of.items():
            for other in (each for each in others if not may_name(context, context.snapshot.by_ref[ref], each)):
                unnamed.setdefault(other, []).append(ref)
        lines = {
            other: ReviewLine(context.today, Event.STOOD_BESIDE, ", ".join(refs)) for other, refs in unnamed.items()
        }
        noting = [as_annotation(context, other, noted(editable(other), line)) for other, line in lines.items()]
        staying = list(dict.fromkeys(other.ref for others in self._of.values() for other in others))
        return Plan.of([Plan((because("repeats-stay", refs=staying),) if staying else ()), *noting])
