"""Mend what another program took away, or accept that it was meant."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from string import ascii_lowercase

from ct_tui.actions.context import Context
from ct_tui.actions.planning import as_verdict
from ct_tui.actions.requiring import editable
from ct_tui.actions.restore import Restore
from ct_tui.actions.tower.archive import section_in
from ct_tui.actions.tower.new_entries import unused_ids
from ct_tui.analysis.dismissals import erased_lessons
from ct_tui.model.changes import Edit, ReviewedTextChange
from ct_tui.model.entry import Entry, Layer
from ct_tui.model.errors import Refused, because
from ct_tui.model.ids import split_id
from ct_tui.model.losses import OVERWRITTEN, WHOLE_FILE_CAUSES, LossCause, LostText
from ct_tui.model.plans import Plan
from ct_tui.model.snapshot import Document, is_blank
from ct_tui.rules.changed import last_reviewed, was_overwritten
from ct_tui.stores.tower.grammar.learnings import SECTION_HEADINGS

LOSS_CODES = (*LossCause, OVERWRITTEN)


@dataclass(frozen=True)
class Reapply:
    """Put back what is missing, and keep all that was written since."""

    entries: tuple[Entry, ...] = ()  # only the decisions on these; none means every loss

    def plan(self, context: Context) -> Plan:
        plan = context.plan_each(self.entries or context.losses.overwritten, lambda entry: _reapply(context, entry))
        if not self.entries:
            plan = Plan.of([plan, _everything_back(context)])
        return plan if plan.outcomes else Plan((because("nothing-lost"),))


@dataclass(frozen=True)
class AcceptLoss:
    """Stop reporting a loss. No file of the person's is written."""

    code: str  # its notice's
    refs: tuple[str, ...] = ()  # only these entries

    def plan(self, context: Context) -> Plan:
        wanted = {ref.casefold() for ref in self.refs}
        texts = [lost for lost in context.losses.texts if lost.cause == self.code]
        texts = [lost for lost in texts if not wanted or lost.entry_id.casefold() in wanted]
        entries = context.losses.overwritten if self.code == OVERWRITTEN else ()
        entries = tuple(entry for entry in entries if not wanted or entry.ref.casefold() in wanted)
        if not texts and not entries:
            raise Refused("no-such-loss", code=self.code)
        forgotten = tuple(
            ReviewedTextChange(entry.layer, entry.key, last_reviewed(entry, context.reviewed), None)
            for entry in entries
        )
        refs = [lost.name for lost in texts] + [entry.ref for entry in entries]
        outcome = because("loss-accepted", refs=refs)
        return Plan((outcome,), remembered=forgotten, refs=tuple(refs), settles=tuple(texts))


def _everything_back(context: Context) -> Plan:
    """Put back the lost texts and the erased lessons. A lesson that is among both comes back once."""
    texts_by_file: dict[Path, list[LostText]] = {}
    for lost in context.losses.texts:
        texts_by_file.setdefault(lost.path, []).append(lost)
    erased = erased_lessons(context.snapshot, context.reviewed)
    from_records = []
    for lesson in erased:
        texts = texts_by_file.get(lesson.path)
        if texts is None:
            from_records.append(lesson)
        elif not any(lost.is_of(lesson) for lost in texts):
            # Two plans for one file would each be made without the other's text.
            texts.append(LostText(lesson.path, lesson.text, lesson.id, lesson.place.section))
    fresh_ids = _FreshIds(context)
    mends = Plan.of(_mend_file(context, texts, fresh_ids) for texts in texts_by_file.values())
    mends = mends._replace(settles=context.losses.texts)
    if not from_records:
        return mends
    restored = Restore(tuple(from_records)).plan(context)
    # An index that comes back whole brings its own lines.
    made_anew = {edit.path for edit in mends.edits if edit.unit == "file"}
    edits = tuple(edit for edit in restored.edits if edit.path not in made_anew)
    cautions = [outcome for outcome in restored.outcomes if outcome.code not in ("restored", "text-back")]
    outcomes = (because("erased-back", n=len(from_records)), *cautions)
    return Plan.of([restored._replace(outcomes=outcomes, edits=edits), mends])


def _reapply(context: Context, entry: Entry) -> Plan:
    last = last_reviewed(entry, context.reviewed)
    if last is None or not was_overwritten(entry, last):
        raise Refused("not-overwritten", ref=entry.ref)
    return as_verdict(context, entry, editable(entry).rewritten(last.text), because("reapplied", ref=entry.ref))


class _FreshIds:
    """Gives out the ids for lost entries whose own were taken meanwhile."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._series: dict[str, Iterator[str]] = {}

    def is_taken(self, lost: LostText) -> bool:
        """Whether another entry has the lost one's id now. A list's number, or an id made from a title, may repeat."""
        heading = lost.text.partition("\n")[0]
        is_written = heading.lstrip().startswith("#") and lost.entry_id in heading and not lost.is_whole_file
        is_towers = any(lost.path.is_relative_to(self._context.roots.root(layer)) for layer in Layer)
        return is_written and is_towers and not lost.has_twin and bool(self._context.snapshot.with_id(lost.entry_id))

    def next_for(self, lost: LostText) -> str:
        prefix, digits = split_id(lost.entry_id.rstrip(ascii_lowercase))
        layer = Layer.PROJECT if lost.path.is_relative_to(self._context.roots.folder) else Layer.GLOBAL
        if prefix not in self._series:
            self._series[prefix] = unused_ids(self._context, prefix, layer, len(digits))
        return next(self._series[prefix])


def _mend_file(context: Context, texts: list[LostText], fresh_ids: _FreshIds) -> Plan:
    """Put back one file's lost texts: the whole file if nothing was written since, else each text by itself."""
    path = texts[0].path
    names = [lost.name for lost in texts]
    document = context.files.document(path)
    edits = []
    outcomes = [because("put-back", refs=names, n=len(texts), path=path)]
    left = texts
    can_be_as_it_was = is_blank(document) and not any(map(fresh_ids.is_taken, texts))
    whole = _lost_file(context, texts[0]) if can_be_as_it_was else None
    if whole:
        edits.append(Edit(path, "file", document.text if document else None, whole))
        left = [lost for lost in texts if (lost.copy, lost.cause) != (texts[0].copy, texts[0].cause)]
    # Texts without a section go first, before any heading is added that they would fall under.
    for lost in sorted(left, key=lambda lost: (not lost.entry_id, lost.section in SECTION_HEADINGS)):
        text = lost.text
        if fresh_ids.is_taken(lost):
            new_id = fresh_ids.next_for(lost)
            text = text.replace(lost.entry_id, new_id, 1)
            outcomes.append(because("put-back-as", ref=lost.entry_id, id=new_id))
        edits.append(_putting_back(lost, text, document))
    edits.sort(key=lambda edit: edit.unit != "entry")
    return Plan(tuple(outcomes), tuple(edits), refs=tuple(names))


def _lost_file(context: Context, lost: LostText) -> str | None:
    if lost.is_whole_file:
        return lost.text
    return context.text_of_copy(lost) if lost.cause in WHOLE_FILE_CAUSES else None


def _putting_back(lost: LostText, text: str, document: Document | None) -> Edit:
    continued = document.by_id.get(lost.continues) if document else None
    if continued:
        entry = continued[-1]
        return Edit(lost.path, "entry", entry.text, entry.text + entry.eol + text)
    is_in_a_zone = lost.entry_id and not (document and document.profile.keeps_records)
    section = section_in(document, lost.section, text) if is_in_a_zone else lost.section
    return Edit(lost.path, "block", None, text, section=section)
