"""The rows of the tabs that list more than entries: a next step, a sign, a finding."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from ct_tui.model.entry import Entry
from ct_tui.model.plans import Option, Request
from ct_tui.present.lines import Line, Span


class Unwritten(NamedTuple):
    """What the form for a new entry starts from."""

    text: str
    orders: tuple[str, ...]
    entry_id: str = ""


class Members(NamedTuple):
    """What a key on a folded group acts on."""

    heading: str
    entries: tuple[Entry, ...]
    names: list[Line]  # one for each member, entry or not


class Topic(NamedTuple):
    key: str
    entry: Entry | None
    label: Line | None  # None for the entry's own row
    explain: Callable[[], Iterable[Line]]  # shown above the entry's card
    step: Request | Unwritten | None = None  # what deals with it
    partners: tuple[Entry, ...] = ()  # to compare the entry with
    place: tuple[Path, int] | None = None  # to edit, if not the entry
    remedy: Option | None = None
    dismissal: Request | None = None
    evidence: Span | None = None  # in brief, for the entry's row
    members: Members | None = None  # set where the topic stands for a folded group


class TopicGroup(NamedTuple):
    name: str
    label: tuple[Span, ...]
    topics: list[Topic]
    whole: Topic | None = None  # stands for them all while the group is folded
    starts_folded: bool = False
    is_counted: bool = True  # false where its rows are not things to do
