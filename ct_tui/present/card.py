"""An entry in full, in the order it is judged: the rule, its best evidence, then the story."""

from collections.abc import Iterable, Iterator
from itertools import chain

from ct_tui.analysis.evidence import Evidence, lead_of
from ct_tui.analysis.relearning import old_verdict
from ct_tui.entries.rule import abridged, derived_rule
from ct_tui.markdown.invisible import invisible_spans
from ct_tui.markdown.scan import BOM
from ct_tui.messages import Translator
from ct_tui.model.entry import Entry, Sharing, StoreName
from ct_tui.model.snapshot import Snapshot
from ct_tui.present import entries as show
from ct_tui.present import evidence as proof
from ct_tui.present.diffs import text_diff
from ct_tui.present.lines import BLANK, Line, Span, divider, line, muted
from ct_tui.present.prose import block, inline_spans
from ct_tui.rules.origins import global_copy
from ct_tui.workspace.analysis import Analysis


def caption(entry: Entry, tr: Translator) -> str:
    return " · ".join(
        tr.value(part)
        for part in (entry.ref, entry.layer if entry.has_work_orders else entry.store, entry.zone)
        if part
    )


def entry_in_full(
    entry: Entry,
    snapshot: Snapshot,
    analysis: Analysis | None,
    evidence: list[Evidence] | None,
    tr: Translator,
    width: int,
    earlier: str | None = None,
) -> Iterator[Line]:
    """The dashboard's card, and the text of `show`. The evidence is None while it is being looked for."""
    yield line(Span(show.headings(entry), "label"), *inline_spans(entry.title or tr("untitled"), "title"))
    yield from show.standing(entry, tr)
    if not entry.has_work_orders:
        yield line(muted(_loading(entry, tr)))
    elif copy := global_copy(entry, snapshot, analysis.roots.name if analysis else ""):
        standing = f"{show.symbol(copy).strip()} {tr(f'tier-{copy.tier}' if copy.tier else 'tier-unrated')}"
        yield line(Span(tr("global-copy", ref=copy.ref, standing=standing), "label", f"entry:{copy.ref}"))
    elif entry.sharing is Sharing.PROMOTED:
        yield line(Span(tr(_elsewhere(entry, snapshot), ref=entry.global_id), "label"))
    copies = analysis.copies(entry) if analysis else []
    if files := [copy.file.name for copy in copies if copy.file]:
        yield line(Span(tr("in-force-in", files=files), "label" if entry.is_active else "warn"))
    for other, why in analysis.comparisons(entry)[:2] if analysis else ():
        text = tr(f"card-{why}", ref=other.ref)
        yield line(Span(f"⇄ {text} ", "warn", "command:merge"), muted(show.title(other, tr)), clip=True)
    if rejected := analysis.relearned.get(entry.ref) if analysis else None:
        yield line(Span(f"! {tr.reason(old_verdict(rejected))}", "warn", f"entry:{rejected.ref}"), hang=2)
    if hidden := sum(end - start for start, end in invisible_spans(entry.text.lstrip(BOM))):
        yield line(Span(f"! {tr('has-invisible', n=hidden)}", "warn"), hang=2)
    yield BLANK
    top, story = _rule_and_story(entry, tr, width)
    yield from top
    # An order that is only listed as a source has no words of the entry's worth quoting.
    source = entry.value("source").partition("\n")[0]
    evidence = evidence and [e._replace(mention="") if source and e.mention.endswith(source) else e for e in evidence]
    lead = lead_of(entry, evidence) if evidence else None
    yield from (BLANK, divider(tr("evidence"), width))
    yield from proof.timeline(entry, tr, analysis.index.day_of if analysis else lambda order: None)
    if evidence is None or analysis is None:
        yield line(muted(tr("indexing")))
    elif not evidence:
        yield line(muted(tr.reason(analysis.why_no_evidence(entry))))
    elif evidence[0].commit:
        yield from proof.commit_lines(evidence[0], tr)
    elif lead:
        yield from proof.one_order(lead.item._replace(mention=""), evidence.index(lead.item), tr, [lead.passage])
    else:
        yield line(muted(tr("evidence-weak" if any(item.passages for item in evidence) else "evidence-unproven")))
    if earlier is not None:
        yield from (BLANK, divider(tr("what-changed"), width), *text_diff(earlier, entry.substance))
    if told := list(story):
        yield from (BLANK, divider(tr("story"), width), *told)
    if rest := list(proof.every_order(evidence, lead, tr)) if evidence and entry.has_work_orders else []:
        yield from (BLANK, divider(tr("evidence-more" if lead else "evidence-all"), width), *rest)
    if copies := [copy for copy in copies if copy.name.code not in ("copy-elsewhere", "copy-of-another")]:
        yield from (BLANK, divider(tr("copies-in-force"), width), *(line(tr.reason(copy.name)) for copy in copies))
    if similar := analysis.similar(entry) if analysis else []:
        yield from (BLANK, divider(tr("similar"), width), *(show.linked(other, tr) for other, _ in similar))
    facts = [
        entry.date,
        entry.has_work_orders and entry.kind,
        entry.sharing,
        entry.global_id,
        entry.confirmed and tr("confirmed-label"),
    ]
    place = f"{tr.value(entry.written_at[0])}:{entry.written_at[1]}"
    yield from (BLANK, line(muted(" · ".join([*(tr.value(fact) for fact in facts if fact), place]))))


def _rule_and_story(entry: Entry, tr: Translator, width: int) -> tuple[Iterable[Line], Iterable[Line]]:
    """What stands above the evidence, and the rest of the entry's text."""
    if not entry.is_lesson:
        return show.whole_text(entry, width), ()
    rule, wording = derived_rule(entry), show.wording(entry, tr)
    opening, is_cut = abridged(rule)
    if is_cut:
        top = block(opening.removeprefix(rule.under_headings(rule.title)).strip(), width)
        when = show.fields(entry, list(rule.trigger_fields), width)
        return chain(wording, when, top, [line(muted(tr("rule-goes-on-below")))]), show.whole_text(entry, width)
    preamble, rest = show.preamble(entry, width), [field for field in entry.fields if field not in rule.fields]
    first, last = (preamble, iter(())) if rule.has_preamble or not rule.is_advice else (iter(()), preamble)
    top_fields = show.fields(entry, list(rule.fields), width)
    return chain(wording, first, top_fields), chain(last, show.fields(entry, rest, width))


def _elsewhere(entry: Entry, snapshot: Snapshot) -> str:
    if not entry.global_id:
        return "global-somewhere"
    return "global-of-another" if snapshot.with_id(entry.global_id) else "global-elsewhere"


def _loading(lesson: Entry, tr: Translator) -> str:
    if not lesson.is_in_store:
        return tr("is-out-of-store", path=lesson.path)
    if lesson.loads_at_start:
        return tr("loads-at-start")
    return tr("loads-index-line" if lesson.store is StoreName.MEMORY else "loads-on-demand")
