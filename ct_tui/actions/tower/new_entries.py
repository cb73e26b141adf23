"""Choose a new entry's id, title and section, and check a draft against CT's three questions."""

import itertools
from collections.abc import Iterable, Iterator
from unicodedata import normalize

from ct_tui.actions.context import Context
from ct_tui.entries.titles import first_clause
from ct_tui.entries.vocabulary import label_for
from ct_tui.markdown.escape import one_line
from ct_tui.markdown.language import Language
from ct_tui.model.changes import Edit
from ct_tui.model.entry import Kind, Layer
from ct_tui.model.errors import Reason, Refused, UsageError, because
from ct_tui.model.ids import numbers_mentioned, split_id
from ct_tui.model.plans import Draft, Plan
from ct_tui.stores.tower.grammar.house_style import THREE_ZONES, HouseStyle
from ct_tui.stores.tower.grammar.learnings import KINDS

_LONGEST_TITLE = 100
_PROJECT_PREFIXES = ("P", "L", "L-cand-", "TL", "A", "SEQ", "E")
_FAILED_CHECKS = {
    "trigger": ("the trigger is tied to this order", "觸發條件只適用於這張工單"),
    "if-then": ("not a real if-then", "不是真正的 if-then"),
    "recognise": ("a stranger could not recognise the next one", "沒經歷過的人認不出下一次"),
}


def house_style(context: Context, typed: str) -> HouseStyle:
    return HouseStyle(context.files.document(context.roots.learnings), typed)


def source_value(context: Context, orders: Iterable[str]) -> str:
    return f"{context.today} / {context.roots.name} / {', '.join(dict.fromkeys(orders)) or '—'}"


def next_id(context: Context, house: HouseStyle, kind: Kind) -> str:
    width = 1
    if kind is not Kind.QUESTION and house.model:
        width = min(len(split_id(lesson.id)[1]) for lesson in house.lessons)
    return next(unused_ids(context, house.prefix(kind), Layer.PROJECT, width))


def project_kind(entry_id: str) -> Kind | None:
    """The kind of lesson or episode that has such an id in a project."""
    prefix, digits = split_id(entry_id)
    return KINDS.get(prefix) if 0 < len(digits) < 10 and prefix in _PROJECT_PREFIXES else None


def free_id(context: Context, typed: str) -> tuple[Kind, str]:
    entry_id = normalize("NFKC", typed).strip().upper().replace("-CAND-", "-cand-")
    kind = project_kind(entry_id)
    if kind is None:
        raise UsageError("bad-entry-id", id=typed)
    if context.snapshot.with_id(entry_id):
        raise Refused("id-taken", id=entry_id)
    return kind, entry_id


def titled(text: str) -> tuple[str, str]:
    """A title, and the whole text if the title is only part of it."""
    return (text, "") if len(text) <= _LONGEST_TITLE else (first_clause(text), text)


def adding(
    context: Context, house: HouseStyle, entry_id: str, section: str, title: str, fields: list[tuple[str, str]]
) -> Plan:
    text = house.entry(entry_id, title, context.today, fields, level=3 if section else 0)
    edit = Edit(context.roots.learnings, "block", None, text, section=section, skeleton=THREE_ZONES)
    return Plan(edits=(edit,), subject=entry_id, refs=(entry_id,))


def qualifies(draft: Draft) -> bool:
    """Whether a draft may enter Strategic or Tactical as a pattern."""
    return not _missing_fields(draft) and not draft.unanswered


def shortfall(draft: Draft) -> Reason:
    if missing := _missing_fields(draft):
        return because("lacks", fields=[because(f"field-{name}") for name in missing])
    return because("unanswered", questions=[because(f"short-{name}") for name in draft.unanswered])


def failed_attempt(context: Context, draft: Draft, language: Language) -> str:
    """Why a draft did not qualify, with today's date, as it is noted in the episode."""
    if draft.unanswered and len(draft.unanswered) < len(_FAILED_CHECKS):
        why = ", ".join(language.pick(*_FAILED_CHECKS[name]) for name in draft.unanswered)
    elif missing := _missing_fields(draft):
        why = language.pick("lacks ", "缺少 ") + ", ".join(label_for(name, language) for name in missing).lower()
    else:
        why = language.pick("the three checks were not passed", "三項檢查未通過")
    return f"{context.today} {why}"


def _missing_fields(draft: Draft) -> list[str]:
    return [name for name, value in draft.fields.items() if not one_line(value)]


def unused_ids(context: Context, prefix: str, layer: Layer, width: int) -> Iterator[str]:
    """Free ids above the highest with this prefix, as wide as the others. An id that a file mentions is skipped."""
    ids = [entry.id for entry in context.snapshot.entries]
    ids += [lost.entry_id for lost in context.losses.texts]  # they keep their ids until they are back
    used = [digits for found, digits in map(split_id, ids) if found == prefix and digits]
    mentioned: set[str] = set()
    if prefix != "Q":  # work orders number their own questions
        for each in {Layer.PROJECT, layer}:
            for text in context.files.texts(each):
                mentioned |= numbers_mentioned(text, prefix)
    # A global id that is cited was given out in order, though perhaps on another machine.
    taken = [*used, *mentioned] if layer is Layer.GLOBAL else used
    highest = max(map(int, taken), default=0)
    width = min(map(len, used), default=width)
    for number in itertools.count(highest + 1):
        digits = f"{number:0{width}}"
        if digits not in mentioned:
            yield prefix + digits
