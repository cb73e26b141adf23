"""What a decision demands of its entries and of typed text, with the refusal for each."""

import re
from collections.abc import Iterable
from unicodedata import normalize

from ct_tui.actions.context import Context
from ct_tui.entries.entry import MarkdownEntry
from ct_tui.markdown.escape import one_line
from ct_tui.model.entry import TIERLESS_KINDS, Entry
from ct_tui.model.errors import Reason, Refused, UsageError, because
from ct_tui.model.ids import canonical_order, is_order, leading_id


def editable(entry: Entry) -> MarkdownEntry:
    assert isinstance(entry, MarkdownEntry)
    return entry


def require_active(entry: Entry, may_have_vanished: bool = False) -> MarkdownEntry:
    if not entry.is_active:
        raise Refused("retired", ref=entry.ref, state=entry.state)
    if not entry.is_in_store and not may_have_vanished:
        raise Refused("has-vanished", ref=entry.ref, path=entry.path)
    return editable(entry)


def require_rated(entry: Entry, may_have_vanished: bool = False) -> MarkdownEntry:
    """An active entry of a kind that has a tier."""
    active = require_active(entry, may_have_vanished)
    if entry.kind in TIERLESS_KINDS:
        raise Refused(f"only-{entry.kind}", ref=entry.ref)
    return active


def require_lesson(entry: Entry) -> MarkdownEntry:
    rated = require_rated(entry)
    if not entry.is_lesson:
        raise Refused("lessons-only", ref=entry.ref, kind=entry.kind)
    return rated


def require_text(text: str, what: str) -> str:
    if not one_line(text):
        raise UsageError(f"empty-{what}")
    return one_line(text)


def order_id(context: Context, typed: str) -> str:
    """The id of the one work order that was typed, in any case or width: `t12` and `Ｔ１２` both name `T12`."""
    typed = normalize("NFKC", typed).strip()
    with_upper_prefix = re.sub(r"^\D*", lambda head: head[0].upper(), typed)
    found = leading_id(typed) or leading_id(with_upper_prefix) or leading_id(typed.upper())
    names_several = re.search(r"[\s,、~]", typed)  # as in "T12, T13" or "T12~T15"
    if not found or names_several:
        raise UsageError("bad-order", order=typed)
    if not is_order(found):
        raise Refused("not-an-order", order=found)
    return canonical_order(found, context.roots.prefix)


def unknown_orders(context: Context, orders: Iterable[str]) -> list[Reason]:
    return [because("order-has-no-file", order=order) for order in orders if not context.orders.has_order(order)]
