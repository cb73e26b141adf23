"""The files that an agent loads at every start, into which a lesson's rule can be copied."""

import re
from abc import ABC, abstractmethod
from datetime import date
from pathlib import Path

from ct_tui.entries.one_line import as_list_item, rule_as_line, words_of
from ct_tui.entries.parts import fields_for, nested
from ct_tui.entries.rule import rule_of
from ct_tui.markdown.escape import inline
from ct_tui.markdown.language import has_chinese
from ct_tui.markdown.locating import comparable
from ct_tui.markdown.marked_block import EMPTY_BLOCK, IN_BLOCK, label_of, rules_in
from ct_tui.markdown.scan import content_end, scan
from ct_tui.model.changes import Edit
from ct_tui.model.destinations import Destination
from ct_tui.model.entry import Entry, Event, Kind, Layer, ReviewLine
from ct_tui.model.errors import Reason, because
from ct_tui.model.lazy import lazy
from ct_tui.model.plans import Target
from ct_tui.rules.origins import ids_of
from ct_tui.stores.ct.grammar.ids import find_mentions


class RulesFile(ABC):
    """One such file: how a lesson's rule is written in it, found again, replaced and removed."""

    target: Target = Target.RULES
    layer: Layer = Layer.PROJECT

    def __init__(self, path: Path, text: str) -> None:
        """The text is empty for a file that cannot be read. A write to it is then refused with the cause."""
        self.path, self.text = path, text

    @property
    def name(self) -> str:
        return self.path.name

    def copy_name(self, entry: Entry) -> Reason:
        """What the lesson's copy in this file is called."""
        return because("copy-rule")

    @abstractmethod
    def review_line(self, entry: Entry, day: date) -> ReviewLine:
        """The line that records the copy in the lesson, with a digest of its rule as it is now."""

    @abstractmethod
    def reviews(self, entry: Entry) -> list[ReviewLine]:
        """The lesson's lines that record a copy in this file."""

    @abstractmethod
    def compose(self, entry: Entry) -> str:
        """The lesson's rule as this file would hold it."""

    @abstractmethod
    def find(self, entry: Entry) -> str:
        """The lesson's rule as it stands in the file, or nothing."""

    @abstractmethod
    def renumbered(self, rule: str, new_id: str) -> str: ...

    @abstractmethod
    def edit(self, old: str | None, new: str | None) -> Edit:
        """Add, replace or remove one rule."""

    def is_outdated(self, entry: Entry) -> bool:
        """Whether the lesson's rule has changed since it was copied here. An earlier release kept no digest."""
        digest = next((line.detail.partition(" ")[0] for line in reversed(self.reviews(entry))), "")
        return digest.startswith("#") and digest != rule_of(entry).digest and bool(self.find(entry))


class LocalRules(RulesFile):
    """CT's `_local-rules.md`, with a section for each rule."""

    NEW_FILE = "# Local Rules\n"

    def review_line(self, entry: Entry, day: date) -> ReviewLine:
        return ReviewLine(day, Event.ADDED_TO_RULES, detail=rule_of(entry).digest)

    def reviews(self, entry: Entry) -> list[ReviewLine]:
        return entry.reviews_of(Event.ADDED_TO_RULES)

    def compose(self, entry: Entry) -> str:
        rule, title = rule_of(entry), entry.title
        items = [nested(f.value, f.label) for f in (*rule.fields, *fields_for(entry, "limits")) if f.value != title]
        if not rule.action_fields and not rule.action.endswith(title):
            items.append(nested(rule.action))
        return "\n".join([self._heading(entry), *items])

    def _heading(self, entry: Entry) -> str:
        avoid = ("避免：" if has_chinese(entry.title) else "Avoid: ") if entry.kind is Kind.ANTI_PATTERN else ""
        return f"## {avoid}{inline(entry.title)} (learning {entry.ref})"

    def find(self, entry: Entry) -> str:
        """An id can be reused or changed, so the title counts too."""
        rules, own_marker = self.text, f"(learning {entry.ref})"
        marker = rf"\(learning (?:{'|'.join(map(re.escape, ids_of(entry)))})(?:#\d+)?\)"
        if not re.search(marker, rules):
            return ""
        headings = scan(rules).headings
        for place, heading in enumerate(headings):
            is_same_title = re.search(marker, heading.title) and inline(entry.title) in heading.title
            if is_same_title or (self.reviews(entry) and own_marker in heading.title):
                ends = (below.start for below in headings[place + 1 :] if below.level <= heading.level)
                return rules[heading.start : content_end(rules, heading.start, next(ends, len(rules)))]
        moved = (line.rstrip() for line in rules.split("\n") if own_marker in line)
        return next(moved, "") if self.reviews(entry) else ""

    def is_unedited(self, rule: str, entry: Entry) -> bool:
        """Whether the rule holds nothing but the lesson's own fields, as any release has written them."""
        rest = comparable(rule)
        ours = [self.compose(entry), self._heading(entry), *(nested(f.value, f.label) for f in entry.fields if f.value)]
        for part in sorted(map(comparable, ours), key=len, reverse=True):
            rest = rest.replace(part, "", 1)
        return not rest.strip()

    def is_cited_by_hand(self, entry: Entry) -> bool:
        """Whether a rule that we did not write names the lesson."""
        others = re.sub(r"(?ms)^## [^\n]*\(learning [^)\n]+\).*?(?=^##? |\Z)|\(learning [^)\n]+\)", "", self.text)
        return entry.id in others and any(name == entry.id for name, _ in find_mentions(others))

    def renumbered(self, rule: str, new_id: str) -> str:
        return re.sub(r"\(learning [^)\n]+\)", f"(learning {new_id})", rule, count=1)

    def edit(self, old: str | None, new: str | None) -> Edit:
        return Edit(self.path, "block", old, new, skeleton=self.NEW_FILE) if new else Edit(self.path, "cut", old, None)


class PublishedRules(RulesFile):
    """AGENTS.md or Claude's rules, with a line for each rule inside our marked block."""

    def __init__(self, destination: Destination, project: str, text: str, is_linked: bool) -> None:
        super().__init__(destination.path, text)
        self.destination, self._project, self._is_linked = destination, project, is_linked
        self.target, self.layer = Target(destination.target), destination.layer

    @property
    def name(self) -> str:
        return self.destination.name if self.layer is Layer.PROJECT else str(self.path)

    def copy_name(self, entry: Entry) -> Reason:
        return because("copy-published", file=self.name, words=words_of(self.find(entry)))

    @lazy
    def rules(self) -> list[str]:
        return rules_in(self.path, self.text)

    def label_for(self, entry: Entry) -> str:
        is_abroad = (entry.layer, self.layer) == (Layer.PROJECT, Layer.GLOBAL)
        return f"{self._project}/{entry.ref}" if is_abroad else entry.ref

    def _subject(self, entry: Entry) -> str:
        """Every project reads a global lesson's review lines, so these say whose file is meant."""
        is_shared = (entry.layer, self.layer) == (Layer.GLOBAL, Layer.PROJECT)
        return f"{self._project} / {self.destination.name}" if is_shared else self.destination.name

    def review_line(self, entry: Entry, day: date) -> ReviewLine:
        # A ref changes when a twin comes or goes, and a project can be renamed, so any label but the id is kept.
        label, digest = self.label_for(entry), rule_of(entry).digest
        return ReviewLine(
            day, Event.PUBLISHED, self._subject(entry), digest if label == entry.id else f"{digest} {label}"
        )

    def removal_line(self, entry: Entry, day: date) -> ReviewLine:
        return ReviewLine(day, Event.UNPUBLISHED, self.reviews(entry)[-1].subject)

    def reviews(self, entry: Entry) -> list[ReviewLine]:
        lines = entry.reviews_of(Event.PUBLISHED, Event.UNPUBLISHED)
        named = [line for line in lines if line.subject.rpartition(" / ")[2] == self.destination.name]
        # With no line in our name, the project may have been renamed. The id in our own file then decides.
        last = ([line for line in named if line.subject == self._subject(entry)] or named)[-1:]
        return [line for line in last if line.event is Event.PUBLISHED]

    def compose(self, entry: Entry) -> str:
        return as_list_item(rule_as_line(entry), self.label_for(entry))

    def find(self, entry: Entry) -> str:
        """By the id at its end. Where several lines bear it, ours is the unedited one, else the latest."""
        if not (published := self.reviews(entry)):
            return ""
        label = published[-1].detail.partition(" ")[2] or entry.id
        if any(line.event is Event.RENUMBERED for line in entry.reviews[entry.reviews.index(published[-1]) :]):
            label = _with_id(label, entry.id)
        found = [rule for rule in self.rules if label_of(rule) == label]
        unedited = [rule for rule in found if words_of(rule) == words_of(self.compose(entry))] if found[1:] else []
        return (unedited or found or [""])[-1]

    def renumbered(self, rule: str, new_id: str) -> str:
        before, label, after = rule.rpartition(label_of(rule))
        return before + _with_id(label, new_id) + after

    def edit(self, old: str | None, new: str | None) -> Edit:
        others = sum(label_of(rule) == label_of(old or new or "") for rule in self.rules) - bool(old)
        skeleton = "" if self._is_linked else EMPTY_BLOCK
        return Edit(self.path, "block", old, new, twin=others, section=IN_BLOCK, skeleton=skeleton)


def _with_id(label: str, entry_id: str) -> str:
    project, slash, _ = label.rpartition("/")
    return project + slash + entry_id
