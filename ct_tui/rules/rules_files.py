"""The files that an agent loads at every start, into which a lesson's rule can be copied."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from datetime import date
from pathlib import Path

from ct_tui.entries.approval import rule_copy_digest, short_crc
from ct_tui.entries.entry import MarkdownEntry
from ct_tui.entries.one_line import as_line, as_list_item, why_no_line, words_of
from ct_tui.entries.parts import nested
from ct_tui.entries.publications import IN_PROJECT, file_named, label_with_id, labels_noted
from ct_tui.entries.rule import as_warning, derived_rule, repeats_title, rule_of
from ct_tui.markdown.escape import inline
from ct_tui.markdown.invisible import visible
from ct_tui.markdown.language import has_chinese
from ct_tui.markdown.links import relative_links, with_links_moved
from ct_tui.markdown.locating import comparable, says_the_same
from ct_tui.markdown.marked_block import EMPTY_BLOCK, label_of, line_with, other_labels, rules_in, with_label
from ct_tui.markdown.scan import content_end, scan
from ct_tui.model.changes import IN_BLOCK, Edit
from ct_tui.model.destinations import Destination
from ct_tui.model.entry import Entry, Event, Kind, Layer, ReviewLine
from ct_tui.model.errors import Reason, because
from ct_tui.model.ids import find_mentions
from ct_tui.model.lazy import lazy
from ct_tui.model.plans import Target
from ct_tui.rules.origins import ids_of

_NEUTRAL = "note-"
_MARKER = r"\(learning [^)\n]+\)"  # "(learning P3)", at the end of a heading that we wrote
_OUR_SECTION = rf"^## [^\n]*{_MARKER}.*?(?=^##? |\Z)"  # such a heading, and all up to the next


class RulesFile(ABC):
    """A file that an agent loads at every start: how a lesson's rule is written in it, found, replaced and removed."""

    target: Target = Target.RULES
    layer: Layer = Layer.PROJECT

    def __init__(self, path: Path, text: str) -> None:
        """The text is empty for a file that cannot be read. A write to it is then refused with the cause."""
        self.path = path
        self.text = text

    def __eq__(self, other: object) -> bool:
        return isinstance(other, RulesFile) and (self.path, self.text) == (other.path, other.text)

    def __hash__(self) -> int:
        return hash(self.path)

    @property
    def name(self) -> str:
        return self.path.name

    def copy_name(self, rule: str) -> Reason:
        """What this rule, as a lesson's copy in this file, is called."""
        return because("copy-rule")

    @abstractmethod
    def review_line(self, entry: Entry, rule: str, day: date) -> ReviewLine:
        """The line that records this copy in the lesson, with a digest of its words as they are now."""

    @abstractmethod
    def reviews(self, entry: Entry) -> list[ReviewLine]:
        """The lesson's lines that record a copy in this file."""

    @abstractmethod
    def find(self, entry: Entry) -> str:
        """The lesson's rule as it stands in the file, or nothing."""

    @abstractmethod
    def renumbered(self, rule: str, new_id: str) -> str: ...

    @abstractmethod
    def edit(self, old: str | None, new: str | None) -> Edit:
        """Add, replace or remove one rule."""

    @abstractmethod
    def reads_as_today(self, rule: str, entry: Entry) -> bool:
        """Whether this copy is what we would write for the lesson now."""

    def is_outdated(self, entry: Entry) -> bool:
        """Whether the lesson has a copy here that may no longer say what the lesson does."""
        reviews = self.reviews(entry)
        copy = self.find(entry) if reviews else ""
        if not copy:
            return False
        digest = reviews[-1].detail.partition(" ")[0]
        if digest == rule_copy_digest(entry):
            return False
        return not self.reads_as_today(copy, entry)


class LocalRules(RulesFile):
    """CT's `_local-rules.md`, with a section for each rule."""

    NEW_FILE = "# Local Rules\n"

    def review_line(self, entry: Entry, rule: str, day: date) -> ReviewLine:
        return ReviewLine(day, Event.ADDED_TO_RULES, detail=f"{rule_copy_digest(entry)} {entry.ref}")

    def reviews(self, entry: Entry) -> list[ReviewLine]:
        return entry.reviews_of(Event.ADDED_TO_RULES)

    def compose(self, entry: Entry) -> str:
        """The lesson's rule as this file would hold it."""
        rule = rule_of(entry)
        if rule.is_wording:
            text = self._heading(entry, rule.text)
        else:
            fields = [field for field in rule.fields if not repeats_title(field, entry.title)]
            parts = [nested(rule.preamble)] if rule.preamble else []
            parts += [nested(field.value, field.full_label) for field in fields]
            title = rule.title or self._title_for(entry)
            text = "\n".join([self._heading(entry, rule.under_headings(title)), *parts])
        return with_links_moved(visible(text.replace("\r\n", "\n")), entry.path.parent, self.path.parent)

    def _title_for(self, entry: Entry) -> str:
        # A title that we cut short says less than the text below it.
        if entry.title.endswith("…"):
            return ""
        return as_warning(entry.title) if entry.kind is Kind.ANTI_PATTERN else entry.title

    def _heading(self, entry: Entry, title: str) -> str:
        return " ".join(filter(None, ["##", inline(title), f"(learning {entry.ref})"]))

    def _earlier_heading(self, entry: Entry) -> str:
        """The heading that earlier releases gave the lesson's rule."""
        if entry.kind is not Kind.ANTI_PATTERN:
            return self._heading(entry, entry.title)
        avoid = "避免：" if has_chinese(entry.title) else "Avoid: "
        return self._heading(entry, avoid + entry.title)

    def reads_as_today(self, rule: str, entry: Entry) -> bool:
        return says_the_same(rule, self.compose(entry))

    def find(self, entry: Entry) -> str:
        """The lesson's section in the file, or nothing. An id can be reused or changed, so the title counts too."""
        rules = self.text
        reviews = self.reviews(entry)
        noted_as = [line.detail.partition(" ")[2] for line in reviews[-1:] if " " in line.detail]
        # An id that is made from the title changes with it, and can pass to no other lesson.
        own_id = next((name for name in noted_as if name.startswith("H-") and entry.id.startswith("H-")), entry.ref)
        own_marker = f"(learning {own_id})"
        any_id = "|".join(map(re.escape, [*ids_of(entry), *noted_as]))
        marker = rf"\(learning (?:{any_id})(?:#\d+)?\)"
        if not re.search(marker, rules):
            return ""
        headings = scan(rules).headings
        titles = [inline(entry.title)]
        if entry.stated_wording:
            titles.append(inline(entry.stated_wording))
        for place, heading in enumerate(headings):
            is_same_title = re.search(marker, heading.title) and any(title in heading.title for title in titles)
            if is_same_title or (reviews and own_marker in heading.title):
                ends = (below.start for below in headings[place + 1 :] if below.level <= heading.level)
                end = content_end(rules, heading.start, next(ends, len(rules)))
                return rules[heading.start : end]
        moved = (line.rstrip() for line in rules.split("\n") if own_marker in line)
        return next(moved, "") if reviews else ""

    def is_unedited(self, rule: str, entry: Entry) -> bool:
        """Whether the rule holds nothing but the lesson's own fields, as any release has written them."""
        rest = comparable(rule)
        ours = [self.compose(entry), self._earlier_heading(entry), nested(entry.title)]
        whole = entry.whole
        if isinstance(whole, MarkdownEntry) and whole.preamble:
            ours.append(nested(whole.preamble))
        ours += [self._heading(entry, each) for each in (entry.stated_wording, derived_rule(entry).title) if each]
        for field in whole.fields:
            if field.value:
                ours += [nested(field.value, label) for label in {field.label, field.full_label, ""}]
        for part in sorted(map(comparable, ours), key=len, reverse=True):
            rest = rest.replace(part, "", 1)
        return not rest.strip()

    def is_cited_by_hand(self, entry: Entry) -> bool:
        """Whether a rule that we did not write names the lesson."""
        others = re.sub(rf"(?ms){_OUR_SECTION}|{_MARKER}", "", self.text)
        return entry.id in others and any(name == entry.id for name, _ in find_mentions(others))

    def renumbered(self, rule: str, new_id: str) -> str:
        return re.sub(_MARKER, f"(learning {new_id})", rule, count=1)

    def edit(self, old: str | None, new: str | None) -> Edit:
        if not new:
            return Edit(self.path, "cut", old, None)
        return Edit(self.path, "block", old, new, skeleton=self.NEW_FILE)


class PublishedRules(RulesFile):
    """AGENTS.md or Claude's rules, with a line for each rule inside our marked block."""

    def __init__(
        self,
        names: Sequence[Destination],
        project: str,
        text: str,
        is_linked: bool,
        is_private: Callable[[Entry], bool],
    ) -> None:
        """`names` are all that lead to this file, as when AGENTS.md links to CLAUDE.md. It is written by the first."""
        super().__init__(names[0].path, text)
        self.names = names
        self.destination = names[0]
        self.target = Target(self.destination.target)
        self.layer = self.destination.layer
        self._project = project
        self._is_linked = is_linked
        self._is_private = is_private

    @property
    def name(self) -> str:
        return self.destination.name if self.layer is Layer.PROJECT else str(self.path)

    def copy_name(self, rule: str) -> Reason:
        return because("copy-published", file=self.name, words=words_of(rule))

    @lazy
    def rules(self) -> list[str]:
        return rules_in(self.path, self.text)

    def reveals(self, entry: Entry) -> bool:
        """Whether a private lesson would enter the repository by this file."""
        return self.layer is Layer.PROJECT and self._is_private(entry)

    def label_for(self, entry: Entry) -> str:
        if self.reveals(entry):  # its id may be a sentence about its owner
            return _NEUTRAL + short_crc(entry.ref)[1:5]
        is_abroad = (entry.layer, self.layer) == (Layer.PROJECT, Layer.GLOBAL)
        return f"{self._project}/{entry.ref}" if is_abroad else entry.ref

    def _subject(self, entry: Entry, name: Destination) -> str:
        """The subject of a review line about this file. Every project reads a global lesson's, so those say whose."""
        is_shared = entry.layer is Layer.GLOBAL and name.layer is Layer.PROJECT
        return f"{self._project}{IN_PROJECT}{name.name}" if is_shared else name.name

    def review_line(self, entry: Entry, rule: str, day: date) -> ReviewLine:
        # An agent renames its lessons, a ref changes when a namesake comes or goes, and a project can be renamed.
        detail = f"{rule_copy_digest(entry)} {label_of(rule)}"
        return ReviewLine(day, Event.PUBLISHED, self._subject(entry, self.destination), detail)

    def removal_lines(self, entry: Entry, day: date) -> list[ReviewLine]:
        return [ReviewLine(day, Event.UNPUBLISHED, line.subject) for line in self.reviews(entry)]

    def reviews(self, entry: Entry) -> list[ReviewLine]:
        """The lesson's `published` lines that are the last word on one of this file's names, oldest first."""
        lines = entry.reviews_of(Event.PUBLISHED, Event.UNPUBLISHED)
        if not lines:
            return []
        last_lines = []
        for name in self.names:
            about_the_name = [line for line in lines if file_named(line) == name.name]
            in_our_name = [line for line in about_the_name if line.subject == self._subject(entry, name)]
            # With no line in our name, the project may have been renamed. The id in our own file then decides.
            last_lines += (in_our_name or about_the_name)[-1:]
        return [line for line in lines if line in last_lines and line.event is Event.PUBLISHED]

    def why_no_line(self, entry: Entry) -> str | None:
        """Why the lesson needs a person's words before it can stand in this file."""
        rule = rule_of(entry)
        why = why_no_line(rule)
        if why or rule.is_wording or not self.reveals(entry):
            return why
        line = as_line(rule)
        names = [name for name in (entry.id, *entry.former_ids) if not name.isalpha()]
        # "See [[my-health]]", "[notes](my-health.md)" and "my-health" would each give a private note's name away.
        if "[[" in line or relative_links(line) or any(name in line for name in names):
            return "private-name"
        return None

    def ready_words(self, entry: Entry) -> str:
        """The lesson's ready line as this file would hold it, or nothing."""
        return "" if self.why_no_line(entry) else self._from_here(as_line(rule_of(entry)), entry)

    def _from_here(self, words: str, entry: Entry) -> str:
        return words if self.reveals(entry) else with_links_moved(words, entry.path.parent, self.path.parent)

    def reads_as_today(self, rule: str, entry: Entry) -> bool:
        label = label_of(rule)
        if self.reveals(entry) and not label.startswith(_NEUTRAL):
            return False
        words = self.ready_words(entry)
        return bool(words) and says_the_same(words_of(rule), words_of(as_list_item(words, label)))

    def labelled(self, label: str) -> list[str]:
        """The rules that end in this label."""
        return self._rules_by_label.get(label, [])

    @lazy
    def _rules_by_label(self) -> dict[str, list[str]]:
        by_label: dict[str, list[str]] = {}
        for rule in self.rules:
            by_label.setdefault(label_of(rule), []).append(rule)
        return by_label

    def candidates(self, entry: Entry) -> list[str]:
        """The rules that end in the label that the lesson's review line gives."""
        for publication in reversed(self.reviews(entry)):
            for label in labels_noted(entry, publication):
                rules = self.labelled(label)
                if rules:
                    return rules
        return []

    def find(self, entry: Entry) -> str:
        """The lesson's rule, found by its label. Of several that bear it, ours is the unedited one, else the latest."""
        rules = self.candidates(entry)
        if len(rules) < 2:
            return rules[0] if rules else ""
        unedited = [rule for rule in rules if self.reads_as_today(rule, entry)]
        if unedited:
            return unedited[-1]
        # Earlier releases gave two projects of one name the same label, so in a global file either may be ours.
        return "" if self.layer is Layer.GLOBAL else rules[-1]

    def has_lost(self, entry: Entry, subject: str) -> bool:
        """Whether the lesson's review line with this subject is about this file, and its line is not here."""
        is_about_this_file = any(subject == self._subject(entry, name) for name in self.names)
        return is_about_this_file and not self.candidates(entry)

    def renumbered(self, rule: str, new_id: str) -> str:
        return with_label(rule, label_with_id(label_of(rule), new_id))

    def line_of(self, entry: Entry) -> str:
        """The lesson's whole line in the file, with the labels of any other projects' lessons that share it."""
        rule = self.find(entry)
        return line_with(rule, self.path, self.text) if rule else ""

    def sharing(self, rule: str) -> list[str]:
        """The other labels on this rule's line."""
        return other_labels(line_with(rule, self.path, self.text), rule)

    def edit(self, old: str | None, new: str | None) -> Edit:
        label = label_of(old or new or "")
        others = len(self.labelled(label))
        if old:
            others -= 1
        skeleton = "" if self._is_linked else EMPTY_BLOCK
        # `twin` is a stored name. Here it counts the other rules with this label.
        return Edit(self.path, "block", old, new, twin=others, section=IN_BLOCK, skeleton=skeleton)
