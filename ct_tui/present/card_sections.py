"""The sections of the card that every entry may have. `card.SECTIONS` puts them in order."""

from collections.abc import Iterator

from ct_tui.analysis.code import CodeEvidence
from ct_tui.analysis.evidence import of_kind
from ct_tui.analysis.health import Finding, FindingItem
from ct_tui.analysis.relearning import old_verdict
from ct_tui.analysis.similarity import NEAR_DUPLICATE
from ct_tui.entries.approval import wording_of
from ct_tui.markdown.invisible import invisible_spans
from ct_tui.markdown.locating import comparable
from ct_tui.markdown.marked_block import label_of
from ct_tui.markdown.scan import BOM
from ct_tui.messages import Translator
from ct_tui.model.entry import Entry, Layer
from ct_tui.present import entries as show
from ct_tui.present.facts import Facts, Section
from ct_tui.present.lines import BLANK, Line, Span, divider, line, muted
from ct_tui.present.prose import inline_spans
from ct_tui.rules.copies import LessonCopy
from ct_tui.rules.rules_files import PublishedRules

_MOST_COMPARED = 2
_MOST_OF_A_GROUP = 7
# Findings that the card has its own words for, or that only report an absence.
_NOT_REPEATED = (
    "near-duplicate",
    "relearned",
    "vanished",
    "not-loaded",
    "orphaned-copy",
    "still-said",
    "waiting-candidate",
    "missing-order",
    "incomplete",
)


def title(facts: Facts) -> Iterator[Line]:
    entry = facts.entry
    warning = show.headings(entry) if show.is_under_a_warning(entry) else ""
    yield line(Span(warning, "label"), *inline_spans(entry.title or facts.tr("untitled"), "title"))


def together(*sections: Section) -> Section:
    """Several short sections as one paragraph, which takes no room if none has anything to say."""

    def paragraph(facts: Facts) -> Iterator[Line]:
        if lines := [each for section in sections for each in section(facts)]:
            yield BLANK
            yield from lines

    return paragraph


def health(facts: Facts) -> Iterator[Line]:
    """What Health has found about the card's entry."""
    tr = facts.tr
    for finding in facts.findings:
        if finding.code in _NOT_REPEATED:
            continue
        for item in finding.items:
            if item.entry and item.entry.ref == facts.entry.ref:
                yield line(Span(f"! {_found(finding, item, tr)}", "bad" if finding.is_error else "warn"), hang=2)


def _found(finding: Finding, item: FindingItem, tr: Translator) -> str:
    name = tr(f"health-{finding.code}")
    if item.detail is None:
        return name
    if finding.code == "tier-unsupported":  # its detail says what its name does
        return tr.reason(item.detail)
    return tr("about-entry", ref=name, what=item.detail)


def _copies(facts: Facts) -> list[LessonCopy]:
    return facts.analysis.copies(facts.entry) if facts.analysis else []


def group(facts: Facts) -> Iterator[Line]:
    """The other lessons that share the card, by title."""
    others = facts.sharing_the_card
    tr = facts.tr
    if not others:
        return
    yield line(Span(f"⇄ {tr('group-card', n=len(others) + 1)}", "warn", "command:merge"), hang=2)
    for other in others[:_MOST_OF_A_GROUP]:
        yield line(muted("  · "), show.title(other, tr), muted(f"  {other.ref}"), hang=4)
    if len(others) > _MOST_OF_A_GROUP:
        yield line(muted("  " + tr("cut-short", n=len(others) - _MOST_OF_A_GROUP)))


def _rivals(facts: Facts) -> list[tuple[Entry, str]]:
    """The lessons to compare with, each with the reason. That one of the card's group is alike goes without saying."""
    if facts.analysis is None:
        return []
    in_the_group = {other.ref for other in facts.sharing_the_card}
    comparisons = facts.analysis.comparisons(facts.entry)
    unsaid = [(other, why) for other, why in comparisons if why != "similar" or other.ref not in in_the_group]
    return unsaid[:_MOST_COMPARED]


def rivals(facts: Facts) -> Iterator[Line]:
    """The lessons to compare the card's entry with, and a rejected lesson that it repeats."""
    entry = facts.entry
    analysis = facts.analysis
    tr = facts.tr
    if analysis is None:
        return
    for other, why in _rivals(facts):
        text = tr(f"card-{why}", title=show.title(other, tr))
        yield line(Span(f"⇄ {text}", "warn", "command:merge"), muted(f"  {other.ref}"), hang=2)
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


def evidence_heading(facts: Facts) -> Iterator[Line]:
    yield BLANK
    yield divider(facts.tr("evidence"), facts.width)


def no_evidence(facts: Facts) -> Iterator[Line]:
    if facts.evidence is None or facts.analysis is None:
        yield line(muted(facts.tr("indexing")))
    elif len(facts.evidence) == len(of_kind(CodeEvidence, facts.evidence)):
        yield line(muted(facts.tr.reason(facts.analysis.why_no_evidence(facts.entry))))


def hook(facts: Facts) -> Iterator[Line]:
    """A memory's line in the index, which loads at every start and so is reviewed with the memory."""
    if facts.earlier is not None:
        return  # it is drawn with the rule, where changes are marked
    if facts.entry.hook and comparable(facts.entry.hook) != comparable(facts.entry.title):
        yield line(Span(f"{facts.tr('index-hook')}  ", "label"), *inline_spans(facts.entry.hook), hang=2)


def copies(facts: Facts) -> Iterator[Line]:
    said_above = {"copy-elsewhere", "copy-of-another"}
    if facts.entry.is_active and wording_of(facts.entry):
        said_above.add("copy-published")
    others = (copy for copy in _copies(facts) if copy.name.code not in said_above)
    return facts.titled("copies-in-force", (line(facts.tr.reason(copy.name)) for copy in others))


def similar(facts: Facts) -> Iterator[Line]:
    if facts.analysis is None:
        return iter(())
    found = [other for other, score in facts.analysis.similar(facts.entry) if score >= NEAR_DUPLICATE]
    shown_above = {other.ref for other, _ in _rivals(facts)}
    shown_above |= {other.ref for other in facts.sharing_the_card}
    rows = (show.linked(other, facts.tr) for other in found if other.ref not in shown_above)
    return facts.titled("similar", rows)


def footer(facts: Facts) -> Iterator[Line]:
    """The entry's date, kind and sharing, and where it is written."""
    entry = facts.entry
    tr = facts.tr
    kind = entry.kind if entry.profile.heeds_tiers else None
    known: list[object] = [entry.date, kind, entry.sharing]
    if kind and entry.confirmed:
        known.append(tr("confirmed-label"))
    parts = [tr.value(each) for each in known if each]
    path, number = entry.written_at
    parts.append(f"{tr.value(path)}:{number}")
    yield BLANK
    if len(entry.place.headings) > 1 and not show.is_under_a_warning(entry):
        yield line(muted(show.headings(entry).removesuffix(" › ")))
    yield line(muted(" · ".join(parts)))
    if not entry.is_in_store:
        yield line(muted(tr("is-out-of-store", path=entry.path)))
