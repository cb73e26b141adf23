"""An entry in full, in the order it is judged: the rule, its best evidence, then the story."""

from collections.abc import Iterator

from ct_tui.messages import Translator
from ct_tui.model.entry import Entry
from ct_tui.present import card_sections, code, commits, loading, orders, rule_and_story, standing
from ct_tui.present.entries import home_of
from ct_tui.present.facts import Facts, Section
from ct_tui.present.lines import Line

SECTIONS: tuple[Section, ...] = (
    card_sections.title,
    standing.standing,
    standing.workflow_gate,
    card_sections.change,
    rule_and_story.rule,
    card_sections.together(
        card_sections.hook,
        card_sections.invisible_text,
        card_sections.health,
        loading.not_loaded,
        code.gone,
        card_sections.rivals,
        card_sections.also_learned,
        loading.twins,
    ),
    orders.uses,
    card_sections.evidence_heading,
    orders.timeline,
    card_sections.no_evidence,
    orders.best_order,
    commits.commit,
    code.places,
    rule_and_story.story,
    orders.other_orders,
    card_sections.copies,
    card_sections.similar,
    card_sections.in_other_projects,
    card_sections.footer,
)


def caption(entry: Entry, tr: Translator) -> str:
    parts = [home_of(entry, tr)]
    if entry.zone:
        parts.append(tr.value(entry.zone))
    return " · ".join([*parts, entry.ref])


def entry_in_full(facts: Facts) -> Iterator[Line]:
    """The dashboard's card, and the text of `show`."""
    for section in SECTIONS:
        yield from section(facts)
