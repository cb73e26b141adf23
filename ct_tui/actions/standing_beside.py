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
_BESIDE = ("beside", "並存")
_ALONE = ("alone", "單獨")


def may_name(context: Context, noting: Entry, named: Entry) -> bool:
    """Whether one entry's review line may name another.

    A project's id means nothing in the global layer, and no word of a private lesson enters the project.
    """
    if noting.layer is Layer.GLOBAL and named.layer is Layer.PROJECT:
        return False
    return not would_reveal(context, named, noting)


class StandingRepeats:
    """The active repeats of each lesson that one decision rejects or withdraws."""

    def __init__(self, context: Context, leaving: Sequence[Entry]) -> None:
        self._context = context
        leaving_refs = {entry.ref for entry in leaving}
        repeats = context.orders.similarity(context.snapshot).repeats

        def stays_beside(lesson: Entry, other: Entry) -> bool:
            if not other.is_active or other.ref in leaving_refs or are_distinct(lesson, other):
                return False
            return not is_a_copy(lesson, other, context.snapshot, context.roots.name)

        self._of: dict[str, list[Entry]] = {}
        for lesson in leaving:
            if lesson.is_lesson and lesson.is_active:
                found = repeats.of(lesson, thoroughly=True)
                self._of[lesson.ref] = [other for other in found if stays_beside(lesson, other)]

    def named_in(self, review: ReviewLine, lesson: Entry) -> ReviewLine:
        """The review line, saying which repeats the lesson stood beside, or that it stood alone."""
        if lesson.ref not in self._of:
            return review
        names = [other.ref for other in self._of[lesson.ref] if may_name(self._context, lesson, other)]
        words = _BESIDE if names else _ALONE
        word = style_of(editable(lesson).verdicts).language.pick(*words)
        return review._replace(subject=f"{word} {', '.join(names)}".rstrip())

    def plan(self) -> Plan:
        """Say which repeats stay. A repeat that the rejected lesson may not name notes the link itself."""
        context = self._context
        staying = []
        unnamed: dict[Entry, list[str]] = {}
        for ref, others in self._of.items():
            for other in others:
                staying.append(other.ref)
                if not may_name(context, context.snapshot.by_ref[ref], other):
                    unnamed.setdefault(other, []).append(ref)
        noting = []
        for other, refs in unnamed.items():
            line = ReviewLine(context.today, Event.STOOD_BESIDE, ", ".join(refs))
            noting.append(as_annotation(context, other, noted(editable(other), line)))
        outcomes = (because("repeats-stay", refs=list(dict.fromkeys(staying))),) if staying else ()
        return Plan.of([Plan(outcomes), *noting])
