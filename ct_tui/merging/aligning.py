"""Find which units of three versions are one and the same, and the order in which they stand once merged."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from difflib import SequenceMatcher

from ct_tui.markdown.locating import comparable
from ct_tui.merging.units import Unit
from ct_tui.stores.agents.grammar.lesson import AgentLesson
from ct_tui.stores.agents.grammar.pairing import STILL_THE_SAME

_Key = Callable[[Unit], Hashable]


@dataclass(eq=False)
class Versions:
    """One unit as each side has it."""

    base: Unit | None = None
    ours: Unit | None = None
    theirs: Unit | None = None
    heads_an_addition: bool = False  # a heading under which a side added something

    @property
    def unit(self) -> Unit:
        unit = self.ours or self.theirs or self.base
        assert unit
        return unit


def aligned(base: list[Unit], ours: list[Unit], theirs: list[Unit]) -> list[Versions]:
    """Every unit that either side has, in the order of the merged file."""
    of_unit = {unit: Versions(base=unit) for unit in base}
    our_origins = _origins(ours, base)
    for unit in ours:
        of_unit[unit] = of_unit[our_origins[unit]] if unit in our_origins else Versions()
        of_unit[unit].ours = unit

    origins = _origins(theirs, base)
    we_added = [unit for unit in ours if unit not in our_origins]
    they_added = [unit for unit in theirs if unit not in origins]
    origins |= _paired(they_added, we_added, [_text, _identity])
    for unit in theirs:
        of_unit[unit] = of_unit[origins[unit]] if unit in origins else Versions()
        of_unit[unit].theirs = unit

    base_order, our_order, their_order = ([of_unit[unit] for unit in side] for side in (base, ours, theirs))
    _note_headings_in_use(our_order)
    _note_headings_in_use(their_order)
    return _in_order(base_order, our_order, their_order)


def _text(unit: Unit) -> str:
    return unit.text


def _name(unit: Unit) -> str:
    return unit.name


def _body(unit: Unit) -> str:
    """What a unit says apart from its name, which a renumbering or a new title leaves the same."""
    if isinstance(unit.entry, AgentLesson):
        return unit.entry.written.body
    if unit.entry:
        return unit.entry.own_words
    return comparable(unit.text.partition("\n")[2]).strip()


def _identity(unit: Unit) -> Hashable:
    """What two units share if both sides added the same one."""
    if not unit.may_have_namesakes:
        return unit.name
    return unit.name, unit.entry.own_words if unit.entry else comparable(unit.text)


def _origins(side: list[Unit], base: list[Unit]) -> dict[Unit, Unit]:
    """The base's unit for each of a side's that it had: by text, name or body, else by most of a lesson's words."""
    origins = _paired(side, base, [_text, _identity, _body, _name])
    taken = set(origins.values())
    free = [unit for unit in side if unit not in origins]
    for old in base:
        alike = [] if old in taken else [new for new in free if _is_reworded(old, new)]
        if len(alike) == 1:
            origins[alike[0]] = old
            free.remove(alike[0])
    return origins


def _is_reworded(old: Unit, new: Unit) -> bool:
    if not isinstance(old.entry, AgentLesson) or not isinstance(new.entry, AgentLesson):
        return False
    return old.entry.written.overlap(new.entry.written) >= STILL_THE_SAME


def _paired(units: list[Unit], others: list[Unit], keys: Iterable[_Key]) -> dict[Unit, Unit]:
    """The other unit that shares a key with each of these, trying the keys in turn. Doubles pair in file order."""
    pairs: dict[Unit, Unit] = {}
    for key in keys:
        taken = set(pairs.values())
        waiting: dict[Hashable, list[Unit]] = {}
        for other in others:
            if other not in taken:
                waiting.setdefault(key(other), []).append(other)
        waiting.pop("", None)
        for unit in units:
            if waiting and unit not in pairs and waiting.get(key(unit)):
                pairs[unit] = waiting[key(unit)].pop(0)
    return pairs


def _note_headings_in_use(side: list[Versions]) -> None:
    above: list[Versions] = []
    for each in side:
        level = each.unit.level
        above = [heading for heading in above if heading.unit.level < level]
        if not each.base:
            for heading in above:
                heading.heads_an_addition = True
        if not each.unit.entry and each.unit.text.startswith("#"):
            above.append(each)


def _in_order(base: list[Versions], ours: list[Versions], theirs: list[Versions]) -> list[Versions]:
    """Our order, with what only they have or moved put after the unit that it follows on their side."""
    we_moved = _moved(base, ours)
    they_moved = _moved(base, theirs) - we_moved
    order = [each for each in ours if each not in they_moved]
    placed = set(order)
    at = 0
    for each in theirs:
        if each in we_moved:
            continue
        if each in placed:
            at = order.index(each) + 1
            continue
        while each.ours or not each.base:  # what we removed stays in its old place
            if at == len(order) or not _goes_first(order[at], each):
                break
            at += 1
        order.insert(at, each)
        at += 1
    return order


def _goes_first(ours: Versions, theirs: Versions) -> bool:
    """Whether a unit that only we have goes before theirs. It does unless it would become that one's heading."""
    return not ours.theirs and ours.unit.level >= theirs.unit.level


def _moved(base: list[Versions], side: list[Versions]) -> set[Versions]:
    kept = [each for each in side if each.base]
    runs = SequenceMatcher(None, base, kept, autojunk=False).get_matching_blocks()
    in_place = {each for run in runs for each in kept[run.b : run.b + run.size]}
    return set(kept) - in_place
