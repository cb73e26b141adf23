"""An entry as a row, and in full: its standing, its text and its evidence."""

from collections.abc import Iterable, Iterator
from textwrap import dedent
from typing import TYPE_CHECKING

from ct_tui.markdown.file_entry import FileEntry, WorkflowCard
from ct_tui.markdown.vocabulary import BOOKKEEPING
from ct_tui.messages import Translator
from ct_tui.model.entry import Entry, Field, Kind, State, Tier, rank
from ct_tui.present.layout import pad, width_of
from ct_tui.present.lines import BLANK, Line, Span, heading, line, muted, strong
from ct_tui.present.prose import block, inline, plain_title
from ct_tui.rules import confidence, workflow
from ct_tui.rules.checks import Check, check
from ct_tui.rules.episodes import distilled_into, is_decided
from ct_tui.rules.retirement import retirement

if TYPE_CHECKING:
    from ct_tui.analysis.evidence import Evidence
    from ct_tui.analysis.similarity import Likeness
    from ct_tui.rules.queue import QueueItem

# ⏸ is one cell wide in some terminals and two in others, so withdrawn gets a sign that all agree on.
STATE_SYMBOLS = {State.DORMANT: "💤", State.DEPRECATED: "❌", State.WITHDRAWN: "🚫"}
_KIND_SYMBOLS = {Kind.EPISODE: "📜", Kind.QUESTION: "❓"}
_WIDEST_LABEL = 15


def tier_symbol(tier: Tier | None) -> str:
    """Two cells wide."""
    return tier.symbol if tier else "○ "


def symbol(entry: Entry) -> str:
    return STATE_SYMBOLS.get(entry.state) or _KIND_SYMBOLS.get(entry.kind) or tier_symbol(entry.tier)


def title(entry: Entry, tr: Translator) -> str:
    return plain_title(entry.title) or tr("untitled")


def named(entry: Entry, tr: Translator, width: int = 0) -> tuple[Span, ...]:
    name = muted(tr.value(entry.kind)) if entry.title == entry.id else Span(title(entry, tr))
    return Span(f"{symbol(entry)} "), Span(pad(entry.ref, width) + " ", "ref"), name


def checklist(checks: Iterable[Check], tr: Translator) -> Iterator[Line]:
    for met, reason in checks:
        yield line(Span("✓ ", "good") if met else Span("✗ ", "warn"), tr.reason(reason), hang=2)


def summary(entry: Entry, tr: Translator) -> Iterator[Line]:
    yield line(*inline(entry.title or tr("untitled"), "title"))
    facts = [entry.date, entry.kind, entry.sharing, entry.global_id, entry.confirmed and tr("confirmed-label")]
    yield line(muted(" · ".join(tr.value(fact) for fact in facts if fact)))
    yield BLANK
    yield from standing(entry, tr)


def why_queued(card: "QueueItem", tr: Translator) -> str:
    why = tr(f"why-{card.why}")
    says_so_already = card.why in ("changed", "recent")
    return f"{tr(f'change-{card.change}')} · {why}" if card.change and not says_so_already else why


def why_retired(entry: Entry, tr: Translator) -> str:
    review = retirement(entry)
    return tr("merged-into", ref=review.subject) if review.event == "merged" else review.detail


def standing(entry: Entry, tr: Translator) -> Iterator[Line]:
    """Where the entry stands, and what would move it."""
    if not entry.is_active:
        facts = [entry.state, retirement(entry).day, entry.tier and tr("was-tier", tier=entry.tier)]
        yield line(f"{symbol(entry)} ", strong(" · ".join(tr.value(fact) for fact in facts if fact)), hang=3)
        yield line(why_retired(entry, tr) or muted(tr("no-reason")), muted(f" · {tr('can-restore')}"))
    elif entry.kind is Kind.EPISODE:
        into = distilled_into(entry)
        yield line(Span(tr("episode-distilled", ref=into), "good") if into else muted(tr("episode-waiting")))
    elif entry.kind is Kind.QUESTION:
        yield line(Span(tr("question-decided"), "good") if is_decided(entry) else Span(tr("question-open"), "warn"))
    else:
        yield from _ladder(entry, tr)


def _ladder(entry: Entry, tr: Translator) -> Iterator[Line]:
    name, rungs = entry.tier or "unrated", []
    for tier in Tier:
        if rank(tier) <= rank(entry.tier):
            rungs += [Span("━", name), Span(tier.symbol)]
        else:
            rungs += [muted("──"), muted("○")]
    yield line(*rungs[1:], " ", Span(tr(f"tier-{name}"), name), muted(f" · {tr(f'tower-{name}')}"), hang=12)
    if isinstance(entry, WorkflowCard):
        gate = [] if entry.tier is Tier.RULE else workflow.next_gate(entry)
        yield from checklist([*gate, *_limits(entry)], tr)
    else:
        due = confidence.is_due_reliable(entry) or confidence.is_due_rule(entry)
        label = tr("next") + "  "
        yield line(muted(label), Span(tr.reason(confidence.next_tier(entry)), "good" * due), hang=width_of(label))
    if confidence.is_unsupported(entry):
        supported = confidence.supported_tier(entry)
        yield line(Span("! " + tr("supports-only", tier=entry.tier, supported=supported), "warn"), hang=2)


def _limits(card: WorkflowCard) -> Iterator[Check]:
    live = [run for run in card.runs if not run.is_backtest]
    if live and (rate := live[-1].overturned) is not None:
        yield check(rate <= workflow.MAX_OVERTURNED, "figure-overturn-limit", have=rate, limit=workflow.MAX_OVERTURNED)
    if live and card.token_cap and (cost := live[-1].tokens_per_subtask):
        limit = card.token_cap * workflow.MAX_COST_FACTOR
        yield check(cost <= limit, "figure-cost-limit", have=round(cost), limit=round(limit))


def body(entry: Entry, width: int) -> Iterator[Line]:
    fields = entry.fields
    preamble = entry.text[: fields[0].start] if fields else entry.text
    preamble = dedent(preamble.partition("\n")[2].replace("\r\n", "\n")).strip("\n ")
    if preamble and not (isinstance(entry, FileEntry) and fields):
        yield from block(preamble, width)
        yield BLANK
    column = max((size for field in fields if (size := width_of(field.label)) <= _WIDEST_LABEL), default=0) + 2
    is_compact = all(field.style in ("bullet", "quote", "yaml") for field in fields)
    was_long = False
    for field in fields:
        is_long = "\n" in field.value or field.style == "heading"
        if field is not fields[0] and not is_compact and (is_long or was_long):
            yield BLANK
        yield from _field(entry, field, width, column if is_compact and width >= 56 else 0)
        was_long = is_long


def _field(entry: Entry, field: Field, width: int, column: int) -> Iterator[Line]:
    style = "muted" if field.meaning in BOOKKEEPING else ""
    lead = entry.text[field.start : field.value_start]
    remark = "" if field.style == "heading" else lead.rpartition("**")[2].strip(" \t\r\n:：") * ("**" in lead)
    label = Span(pad(plain_title(field.label) + remark + "  ", column), style or "label")
    first, _, rest = field.value.partition("\n")
    if "\n" in lead:
        first, rest = "", field.value
    yield line(label, *inline(first, style), hang=column or 2)
    if rest:
        yield from block(dedent(rest), width, column or 2)


def evidence_label(item: "Evidence", tr: Translator) -> tuple[Span, ...]:
    if item.order is None:
        return Span(item.id + " ", "ref"), Span(tr("evidence-no-file"), "warn")
    metadata = item.order.metadata
    status = Span(metadata.status + " " * bool(metadata.status), "bad" if metadata.status == "FAILED" else "muted")
    return Span(item.id + " ", "ref"), status, Span(plain_title(metadata.title))


def evidence(items: "list[Evidence]", tr: Translator) -> Iterator[Line]:
    for number, item in enumerate(items):
        sign = {"cited": "→ ", "cites": "← ", "related": "≈ "}[item.relation]
        spans = (Span("✓ ", "good") if item.counted else muted(sign), *evidence_label(item, tr))
        relation = muted(tr("relation-counted" if item.counted else f"relation-{item.relation}"))
        yield line(*(span._replace(link=f"evidence:{number}") for span in spans), right=(relation,))
        if item.quote and not item.counted:
            yield line(muted(f"  “{plain_title(item.quote)}”"), hang=3)
    if not items:
        yield line(muted(tr("evidence-none")))


def similar(found: "list[Likeness]", tr: Translator) -> Iterator[Line]:
    if found:
        yield BLANK
        yield heading(tr("similar"))
    for entry, _ in found:
        yield line(*(span._replace(link=f"entry:{entry.ref}") for span in named(entry, tr)), clip=True)
