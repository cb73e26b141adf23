"""The sections of the card that every entry may have. `card.SECTIONS` puts them in order."""

from collections.abc import Iterable, Iterator
from itertools import chain

from ct_tui.analysis.code import CodeEvidence
from ct_tui.analysis.evidence import of_kind
from ct_tui.analysis.relearning import old_verdict
from ct_tui.entries.rule import abridged, derived_rule
from ct_tui.markdown.invisible import invisible_spans
from ct_tui.markdown.marked_block import label_of
from ct_tui.markdown.scan import BOM
from ct_tui.messages import Translator
from ct_tui.model.entry import Entry, Layer, Sharing
from ct_tui.present import entries as show
from ct_tui.present.diffs import text_diff
from ct_tui.present.facts import Facts
from ct_tui.present.lines import BLANK, Line, Span, divider, line, muted
from ct_tui.present.prose import block, inline_spans
from ct_tui.rules.copies import LessonCopy
from ct_tui.rules.origins import global_copy
from ct_tui.rules.rules_files import PublishedRules

_MOST_COMPARED = 2


def title(facts: Facts) -> Iterator[Line]:
    entry = facts.entry
    tr = facts.tr
    yield line(Span(show.headings(entry), "label"), *inline_spans(entry.title or tr("untitled"), "title"))
    yield from show.standing(entry, tr, _has_more_to_answer(facts))


def _has_more_to_answer(facts: Facts) -> bool:
    if facts.analysis:
        return facts.entry.ref in facts.analysis.short_of_rule
    return bool(facts.waiting and facts.waiting.why == "changed")


def when_read(facts: Facts) -> Iterator[Line]:
    """When the agent reads the lesson. Where it heeds tiers, the title's section has said so already."""
    entry = facts.entry
    tr = facts.tr
    if not entry.is_in_store:
        yield line(muted(tr("is-out-of-store", path=entry.path)))
    elif not entry.profile.heeds_tiers:
        yield line(muted(tr(f"loads-{entry.when_read}")))


def sharing(facts: Facts) -> Iterator[Line]:
    """Where the lesson's copy in the global layer is, if it has one."""
    entry = facts.entry
    tr = facts.tr
    if not entry.profile.heeds_tiers:
        return
    project = facts.analysis.roots.name if facts.analysis else ""
    if copy := global_copy(entry, facts.snapshot, project):
        tier = tr(f"tier-{copy.tier or 'unrated'}")
        standing = f"{show.symbol(copy).strip()} {tier}"
        yield line(Span(tr("global-copy", ref=copy.ref, standing=standing), "label", f"entry:{copy.ref}"))
    elif entry.global_id:
        code = "global-of-another" if facts.snapshot.with_id(entry.global_id) else "global-elsewhere"
        yield line(Span(tr(code, ref=entry.global_id), "label"))
    elif entry.sharing is Sharing.PROMOTED:
        yield line(Span(tr("global-somewhere"), "label"))


def _copies(facts: Facts) -> list[LessonCopy]:
    return facts.analysis.copies(facts.entry) if facts.analysis else []


def rivals(facts: Facts) -> Iterator[Line]:
    """The lessons to compare the card's entry with, and a rejected lesson that it repeats."""
    entry = facts.entry
    analysis = facts.analysis
    tr = facts.tr
    if analysis is None:
        return
    for other, why in analysis.comparisons(entry)[:_MOST_COMPARED]:
        text = tr(f"card-{why}", ref=other.ref)
        yield line(Span(f"⇄ {text} ", "warn", "command:merge"), muted(show.title(other, tr)), clip=True)
    if rejected := analysis.relearned.get(entry.ref):
        yield line(Span(f"! {tr.reason(old_verdict(rejected))}", "warn", f"entry:{rejected.ref}"), hang=2)


def also_learned(facts: Facts) -> Iterator[Line]:
    """The other projects that learned the lesson too, and whether it is published for every project."""
    if not facts.elsewhere:
        return
    files = facts.analysis.rules_files if facts.analysis else []
    for_all = [file for file in files if isinstance(file, PublishedRules) and file.layer is Layer.GLOBAL]
    labels: set[str] = set()
    for file in for_all:
        labels.update(map(label_of, file.rules))
    code = "also-learned"
    names = [each.project for each in facts.elsewhere]
    if any(file.find(facts.entry) for file in for_all):
        code = "also-learned-published"
    elif publishers := [each.project for each in facts.elsewhere if each.label in labels]:
        code = "published-by-another"
        names = publishers
    yield line(Span(f"⇉ {facts.tr(code, names=names)}", "accent", "command:promote-to"), hang=2)


def in_other_projects(facts: Facts) -> Iterator[Line]:
    rows = (line(muted(f"{name} › "), show.title(lesson, facts.tr), hang=2) for name, lesson in facts.elsewhere)
    return facts.titled("in-other-projects", rows)


def invisible_text(facts: Facts) -> Iterator[Line]:
    if hidden := sum(end - start for start, end in invisible_spans(facts.entry.text.lstrip(BOM))):
        yield line(Span(f"! {facts.tr('has-invisible', n=hidden)}", "warn"), hang=2)


def rule(facts: Facts) -> Iterator[Line]:
    yield BLANK
    above_evidence, _ = _rule_and_story(facts.entry, facts.tr, facts.width)
    yield from above_evidence


def evidence_heading(facts: Facts) -> Iterator[Line]:
    yield BLANK
    yield divider(facts.tr("evidence"), facts.width)


def no_evidence(facts: Facts) -> Iterator[Line]:
    if facts.evidence is None or facts.analysis is None:
        yield line(muted(facts.tr("indexing")))
    elif len(facts.evidence) == len(of_kind(CodeEvidence, facts.evidence)):
        yield line(muted(facts.tr.reason(facts.analysis.why_no_evidence(facts.entry))))


def change(facts: Facts) -> Iterator[Line]:
    if facts.waiting and facts.waiting.earlier is not None:
        yield from facts.titled("what-changed", text_diff(facts.waiting.earlier, facts.entry.substance))


def hook(facts: Facts) -> Iterator[Line]:
    """A memory's line in the index, which loads at every start and so is reviewed with the memory."""
    if facts.entry.hook:
        yield line(Span(f"{facts.tr('index-hook')}  ", "label"), *inline_spans(facts.entry.hook), hang=2)


def story(facts: Facts) -> Iterator[Line]:
    _, below_evidence = _rule_and_story(facts.entry, facts.tr, facts.width)
    return facts.titled("story", below_evidence)


def copies(facts: Facts) -> Iterator[Line]:
    here = (copy for copy in _copies(facts) if copy.name.code not in ("copy-elsewhere", "copy-of-another"))
    return facts.titled("copies-in-force", (line(facts.tr.reason(copy.name)) for copy in here))


def similar(facts: Facts) -> Iterator[Line]:
    if facts.analysis is None:
        return iter(())
    found = facts.analysis.similar(facts.entry)
    shown_above = {each.other.ref for each in facts.analysis.comparisons(facts.entry)[:_MOST_COMPARED]}
    rows = (show.linked(other, facts.tr) for other, _ in found if other.ref not in shown_above)
    return facts.titled("similar", rows)


def footer(facts: Facts) -> Iterator[Line]:
    """The entry's date, kind and sharing, and where it is written."""
    entry = facts.entry
    tr = facts.tr
    kind = entry.kind if entry.profile.heeds_tiers else None
    known: list[object] = [entry.date, kind, entry.sharing, entry.global_id]
    if kind and entry.confirmed:
        known.append(tr("confirmed-label"))
    parts = [tr.value(each) for each in known if each]
    path, number = entry.written_at
    parts.append(f"{tr.value(path)}:{number}")
    yield BLANK
    yield line(muted(" · ".join(parts)))


def _rule_and_story(entry: Entry, tr: Translator, width: int) -> tuple[Iterable[Line], Iterable[Line]]:
    """What stands above the evidence, and the rest of the entry's text."""
    if not entry.is_lesson:
        return show.whole_text(entry, width), ()
    rule = derived_rule(entry)
    wording = show.wording(entry, tr)
    opening, is_cut = abridged(rule)
    if is_cut:
        top = block(opening.removeprefix(rule.under_headings(rule.title)).strip(), width)
        when = show.fields(entry, list(rule.trigger_fields), width)
        return chain(wording, when, top, [line(muted(tr("rule-goes-on-below")))]), show.whole_text(entry, width)
    top_fields = show.fields(entry, list(rule.fields), width)
    rest = show.fields(entry, list(rule.left_out), width)
    if rule.preamble or not rule.is_advice:
        return chain(wording, show.preamble(entry, width), top_fields), rest
    return chain(wording, top_fields), rest
