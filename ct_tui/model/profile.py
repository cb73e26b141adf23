"""What a store is like. Code outside a store asks its profile, and never which store it is."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple


class Decision(StrEnum):
    """A decision that only some stores take. Every store takes confirm, skip, retire, restore, merge and publish."""

    VERIFY = "verify"  # count a work order
    WRITE = "write"  # add an entry or a field, or distil an episode
    PROMOTE = "promote"  # to a playbook, a card, the local rules or the global layer
    QUESTION = "question"
    ARCHIVE = "archive"
    RENUMBER = "renumber"


class Source(StrEnum):
    """Where a lesson's evidence comes from."""

    ORDERS = "orders"
    COMMITS = "commits"


class WhenRead(StrEnum):
    """When its agent reads a lesson."""

    AT_START = "at-start"
    INDEX_LINE = "index-line"  # on demand, but for a line in an index that loads at every start
    ON_DEMAND = "on-demand"
    NEVER = "never"


class Profile(NamedTuple):
    """How one store behaves. The defaults fit a file that an agent appends to and tidies as it likes."""

    name: str  # in the JSON and the filter. Its message is `store-<name>`
    decisions: frozenset[Decision] = frozenset()
    evidence: Source = Source.COMMITS
    when_read: WhenRead = WhenRead.ON_DEMAND
    # Verdicts and the reviewed text are in a record of ours, and a rejection takes the text out of the store. Otherwise
    # the verdicts are lines in the entry, and the reviewed text is in the state folder.
    keeps_records: bool = True
    is_tidied_by_its_agent: bool = True  # who merges and drops lessons as a matter of course, which is no loss
    heeds_tiers: bool = False  # its agent acts on a lesson's tier, and has a global layer
    has_short_ids: bool = False  # by which people and other lessons name one, as in `replaces P4`
    leads_with_its_rule: bool = False  # a lesson's opening text is what to do, and not its story
    also_called: tuple[str, ...] = ()  # in the filter, such as its Chinese name

    def allows(self, decision: Decision) -> bool:
        return decision in self.decisions

    @property
    def cites_orders(self) -> bool:
        return self.evidence is Source.ORDERS


# The profile of a file that holds no lessons, such as an instruction file.
NO_STORE = Profile("none", when_read=WhenRead.NEVER, keeps_records=False, is_tidied_by_its_agent=False)
RECORDS = NO_STORE._replace(name="records", keeps_records=True)


class Abilities(NamedTuple):
    """What the stores of one project allow between them."""

    decisions: frozenset[Decision]
    heeds_tiers: bool

    @staticmethod
    def of(profiles: Iterable[Profile]) -> "Abilities":
        every = list(profiles)
        decisions = frozenset(decision for profile in every for decision in profile.decisions)
        return Abilities(decisions, any(profile.heeds_tiers for profile in every))

    def allows(self, decision: Decision) -> bool:
        return decision in self.decisions
