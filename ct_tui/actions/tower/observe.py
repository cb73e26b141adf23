"""Record one sighting from a work order, or the person's correction."""

from dataclasses import dataclass, field, replace

from ct_tui.actions.context import Context
from ct_tui.actions.requiring import order_id, require_text, unknown_orders
from ct_tui.actions.tower import new_entries
from ct_tui.actions.tower.fill_in import as_example, citing_sentences
from ct_tui.actions.tower.verify import Tick, Verify
from ct_tui.analysis.relearning import old_verdict, was_turned_down
from ct_tui.analysis.similarity import RELATED_SIGHTING, SAME_SIGHTING, Likeness
from ct_tui.markdown.escape import one_line
from ct_tui.model.entry import Kind, Tier, Zone
from ct_tui.model.errors import UsageError, because
from ct_tui.model.plans import Draft, Inquiry, Option, Plan
from ct_tui.rules.standing import WAITING
from ct_tui.stores.tower.grammar.house_style import HouseStyle


@dataclass(frozen=True)
class Observe:
    """Write a new entry for a sighting, or first offer to count it for a lesson that it resembles."""

    text: str
    orders: tuple[str, ...]
    draft: Draft = field(default_factory=Draft)
    correction: str = ""  # what should have been done
    entry_id: str = ""  # for an entry that is cited but was never written
    anyway: bool = False  # though it resembles another

    def plan(self, context: Context) -> Plan | Inquiry:
        text = require_text(self.text, "sighting")
        orders = tuple(order_id(context, typed) for typed in self.orders or ("",))
        resembling = self._resembling(context, text)
        alike = [likeness for likeness in resembling if likeness.entry.is_active]
        rejected = [likeness.entry for likeness in resembling if was_turned_down(likeness.entry)]
        known = next((entry for entry, score in alike if score >= SAME_SIGHTING), None)
        # A correction may repeat a lesson or refute it, and words cannot tell which.
        if known and not self.anyway and not self._corrects:
            verify = Verify(known, tuple(map(Tick, orders)))
            options = (
                Option(because("option-verify", ref=known.ref, orders=list(orders)), verify),
                Option(because("option-anyway"), replace(self, anyway=True)),
            )
            return Inquiry(because("resembles", ref=known.ref, title=known.title, order=orders[0]), (known,), options)

        house = new_entries.house_style(context, text)
        kind, entry_id = self._identity(context, house)
        title, rest = new_entries.titled(text)
        fields = self._written_fields(context, house, kind, rest, orders)
        if self.entry_id and not one_line(self.draft.example):
            example = as_example(citing_sentences(context, entry_id))
            fields = [(meaning, example if meaning == "example" else value) for meaning, value in fields]
        plan = new_entries.adding(context, house, entry_id, self._section(house, kind), title, fields)
        outcomes = [because("observed", ref=entry_id, kind=kind)]
        if self._corrects:
            outcomes.append(because("corrected"))
        if self._corrects and not one_line(self.draft.trigger):
            outcomes.append(because("correction-lacks-trigger"))
        if rejected:
            outcomes.append(old_verdict(rejected[0]))
        if self._fell_short:
            outcomes.append(because("kept-episodic", why=new_entries.shortfall(self.draft)))
        similar = alike[0].entry if alike else None
        if similar:
            code = "compare-with" if self._corrects else "also-resembles"
            outcomes.append(because(code, ref=similar.ref, title=similar.title))
        return plan._replace(outcomes=(*outcomes, *unknown_orders(context, orders)), similar=similar)

    @property
    def _corrects(self) -> bool:
        return bool(one_line(self.correction))

    @property
    def _fell_short(self) -> bool:
        attempted = any(map(one_line, self.draft.fields.values()))
        return attempted and not self._corrects and not new_entries.qualifies(self.draft)

    def _resembling(self, context: Context, text: str) -> list[Likeness]:
        rest = "\n".join([self.correction, *self.draft.fields.values()])
        found = context.orders.similarity(context.snapshot).resembling(text, rest, RELATED_SIGHTING)
        return [likeness for likeness in found if likeness.entry.is_lesson]

    def _identity(self, context: Context, house: HouseStyle) -> tuple[Kind, str]:
        if not self.entry_id:
            if self._corrects:
                kind = Kind.ANTI_PATTERN
            elif new_entries.qualifies(self.draft):
                kind = Kind.PATTERN
            else:
                kind = Kind.EPISODE
            return kind, new_entries.next_id(context, house, kind)
        kind, entry_id = new_entries.free_id(context, self.entry_id)
        if self._corrects and kind is Kind.EPISODE:
            raise UsageError("bad-entry-id", id=self.entry_id)
        return kind, entry_id

    def _section(self, house: HouseStyle, kind: Kind) -> str:
        if self._corrects and "anti-patterns" in house.sections and not self.draft.zone:
            return "anti-patterns"
        is_matched = kind is not Kind.EPISODE and (self._corrects or new_entries.qualifies(self.draft))
        if not is_matched:
            return house.section(kind, Zone.EPISODIC)
        return house.section(kind, self.draft.zone or Zone.TACTICAL)

    def _written_fields(
        self, context: Context, house: HouseStyle, kind: Kind, beyond_title: str, orders: tuple[str, ...]
    ) -> list[tuple[str, str]]:
        """The new entry's fields, each as its meaning and value, in the order that they are written."""
        if self._corrects:  # CT reads `Learning` as the rule, so the mistake has a label of its own
            fields = [("mistake", self.text)]
        elif kind is Kind.EPISODE:
            fields = [("event", self.text)]
        else:
            fields = [("summary", beyond_title)]
        fields.append(("correction", self.correction))
        fields += self.draft.fields.items()
        fields.append(("source", new_entries.source_value(context, orders)))
        if kind is not Kind.EPISODE:
            tier = Tier.TENTATIVE if self._corrects else Tier.OBSERVED
            fields += [("count", str(len(set(orders)))), ("status", tier.symbol)]
        if self._fell_short:
            fields.append(("attempt", new_entries.failed_attempt(context, self.draft, house.style.language)))
        if kind is Kind.EPISODE:
            fields.append(("tag", WAITING))
        return fields
