"""Write what Health found missing: a whole entry that is cited, or one of a pattern's four fields."""

import re
from dataclasses import dataclass, replace

from ct_tui.actions.context import Context
from ct_tui.actions.planning import as_annotation, still_confirmed
from ct_tui.actions.requiring import require_lesson, require_text
from ct_tui.actions.tower import new_entries
from ct_tui.entries.editing import set_field
from ct_tui.markdown.escape import inline, one_line
from ct_tui.markdown.scan import line_end, line_start
from ct_tui.model.entry import Entry, Kind, Layer, Tier, Zone
from ct_tui.model.errors import Refused, because
from ct_tui.model.ids import find_mentions
from ct_tui.model.plans import Inquiry, Option, Plan
from ct_tui.model.profile import Decision
from ct_tui.rules.standing import WAITING

_SENTENCES_KEPT = 3
_LONGEST_SENTENCE = 240


@dataclass(frozen=True)
class WriteMissing:
    entry_id: str
    text: str | None = None  # None asks, starting from the sentences that cite it

    def plan(self, context: Context) -> Plan | Inquiry:
        kind, entry_id = new_entries.free_id(context, self.entry_id)
        cited = citing_sentences(context, entry_id)
        if self.text is None:
            start = max((sentence for _, sentence in cited), key=len, default="")
            start = _as_label(entry_id).sub("", start)
            option = Option(because("option-lesson"), from_text=lambda typed: replace(self, text=typed), initial=start)
            said = [because("cited-as", where=where, sentence=sentence) for where, sentence in cited]
            return Inquiry(because("write-missing", id=entry_id, said=said), (), (option,))
        text = require_text(self.text, "sighting")
        house = new_entries.house_style(context, text)
        title, rest = new_entries.titled(text)
        # Those orders cite the lesson; nobody has said that it happened in them. So they are leads, not its source.
        fields = [("summary", rest), ("example", as_example(cited))]
        fields.append(("source", new_entries.source_value(context, ())))
        if kind is Kind.EPISODE:
            fields.append(("tag", WAITING))
            section = house.section(kind, Zone.EPISODIC)
        else:
            fields.append(("status", Tier.OBSERVED.symbol))
            section = house.section(kind, Zone.TACTICAL)
        plan = new_entries.adding(context, house, entry_id, section, title, fields)
        return plan._replace(outcomes=(because("observed", ref=entry_id, kind=kind),))


def as_example(cited: list[tuple[str, str]]) -> str:
    return " ".join(f"{where}: “{sentence}”" for where, sentence in cited)


def citing_sentences(context: Context, entry_id: str) -> list[tuple[str, str]]:
    """The first few sentences that cite an id, each with the work order or entry that it is in."""
    found = [(citation.order.id, citation.text) for citation in context.orders.citing_sentences(entry_id)]
    for entry in (each.whole for each in context.snapshot.entries):
        if entry.layer is not Layer.PROJECT or entry_id not in entry.text:
            continue
        for name, at in find_mentions(entry.text):
            if name == entry_id:
                line = entry.text[line_start(entry.text, at) : line_end(entry.text, at)]
                found.append((entry.ref, line))
    plain = [(where, one_line(line).strip("-*|># ").replace("**", "")) for where, line in found]
    # A line that lists several lessons would make all of them look alike.
    stating = [(where, sentence) for where, sentence in plain if _as_label(entry_id).match(sentence)]
    kept = (stating or plain)[:_SENTENCES_KEPT]
    return [(where, sentence[:_LONGEST_SENTENCE]) for where, sentence in kept]


def _as_label(entry_id: str) -> re.Pattern[str]:
    """The id at the head of a line that states the lesson, as in `L070: …`, `L070 (new): …` or `L070 …`."""
    aside = r"[(（][^()（）]*[)）]"
    colon = r" ?[:：] ?"
    return re.compile(rf"^{re.escape(entry_id)}(?: ?(?:{aside})?{colon}| )")


@dataclass(frozen=True)
class AddField:
    entry: Entry
    meaning: str  # one of the four fields
    text: str

    def plan(self, context: Context) -> Plan:
        entry = require_lesson(context.allowing(Decision.WRITE, [self.entry])[0])
        if entry.value(self.meaning):
            raise Refused("has-field", ref=entry.ref, field=because(f"field-{self.meaning}"))
        filled = set_field(entry, self.meaning, inline(require_text(self.text, "field")))
        outcome = because("field-added", ref=entry.ref, field=because(f"field-{self.meaning}"))
        return as_annotation(context, entry, still_confirmed(context, entry, filled), outcome).about(entry)
