"""An entry in full, in the order it is judged: the rule, its best evidence, then the story."""

from collections.abc import Iterable, Iterator

from ct_tui.messages import Translator
from ct_tui.model.entry import Entry
from ct_tui.present import card_sections, code, commits, loading, orders, rule_and_story, standing
from ct_tui.present.changed_lesson import Drawn, with_changes
from ct_tui.present.entries import home_of
from ct_tui.present.facts import Facts, Section
from ct_tui.present.lines import Line

SECTIONS: tuple[Section, ...] = (
    card_sections.title,
    standing.standing,
    standing.workflow_gate,
    rule_and_story.rule,
    card_sections.together(
        card_sections.hook,
        card_sections.invisible_text,
        card_sections.health,
        loading.not_loaded,
        code.gone,
        card_sections.group,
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
    marked = _marked_sections(facts)
    for section in SECTIONS:
        yield from marked[section] if section in marked else section(facts)


def _marked_sections(facts: Facts) -> dict[Section, Iterable[Line]]:
    """The sections that hold a changed lesson's own text, with the change marked. Empty for any other lesson."""
    if facts.earlier is None:
        return {}

    def draw(version: Entry, width: int) -> Drawn:
        its_facts = facts._replace(entry=version, width=width, waiting=None)
        return Drawn(
            title=list(card_sections.title(its_facts)),
            rule=[*rule_and_story.rule(its_facts), *card_sections.together(card_sections.hook)(its_facts)],
            story=list(rule_and_story.story_text(its_facts)),
        )

    drawn = with_changes(facts.entry, facts.earlier, draw, facts.tr, facts.width)
    return {
        card_sections.title: drawn.title,
        rule_and_story.rule: drawn.rule,
        rule_and_story.story: facts.titled("story", drawn.story),
    }
