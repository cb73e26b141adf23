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
from ct_tui.markdown.marked_block import EMPTY_BLOCK, IN_BLOCK, label_of, line_with, other_labels, rules_in, with_label
from ct_tui.markdown.scan import content_end, scan
from ct_tui.model.changes import Edit
from ct_tui.model.destinations import Destination
from ct_tui.model.entry import Entry, Event, Kind, Layer, ReviewLine
from ct_tui.model.errors import Reason, because
from ct_tui.model.ids import find_mentions
from ct_tui.model.lazy import lazy
from ct_tui.model.plans import Target
from ct_tui.rules.origins import ids_of

_NEUTRAL = "note-"


class RulesFile(ABC):
    """One such file: how a lesson's rule is written in it, found again, replaced and removed."""

    target: Target = Target.RULES
    layer: Layer = Layer.PROJECT

    def __init__(self, path: Path, text: str) -> None:
        """The text is empty for a file that cannot be read. A write to it is then refused with the cause."""
        self.path, self.text = path, text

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
            title = rule.title or (as_warning(entry.title) if entry.kind is Kind.ANTI_PATTERN else entry.title)
            # A title that we cut short says less than the text below it.
            is_cut = not rule.title and entry.title.endswith("…")
            text = "\n".join([self._heading(entry, rule.under_headings("" if is_cut else title)), *parts])
        return with_links_moved(visible(text.replace("\r\n", "\n")), entry.path.parent, self.path.parent)

    def _heading(self, entry: Entry, title: str) -> str:
        return " ".join(filter(None, ["##", inline(title), f"(learning {entry.ref})"]))

    def _earlier_heading(self, entry: Entry) -> str:
        avoid = ("避免：" if has_chinese(entry.title) else "Avoid: ") if entry.kind is Kind.ANTI_PATTERN else ""
        return self._heading(entry, avoid + entry.title)

    def reads_as_today(self, rule: str, entry: Entry) -> bool:
        return says_the_same(rule, self.compose(entry))

    def find(self, entry: Entry) -> str:
        """An id can be reused or changed, so the title counts too."""
        rules, reviews = self.text, self.reviews(entry)
        noted_as = [line.detail.partition(" ")[2] for line in reviews[-1:] if " " in line.detail]
        # An id that is made from the title changes with it, and can pass to no other lesson.
        own_id = next((name for name in noted_as if name.startswith("H-") and entry.id.startswith("H-")), entry.ref)
        own_marker = f"(learning {own_id})"
        marker = rf"\(learning (?:{'|'.join(map(re.escape, [*ids_of(entry), *noted_as]))})(?:#\d+)?\)"
        if not re.search(marker, rules):
            return ""
        headings = scan(rules).headings
        titles = [inline(entry.title), *([inline(entry.stated_wording)] if entry.stated_wording else [])]
        for place, heading in enumerate(headings):
            is_same_title = re.search(marker, heading.title) and any(title in heading.title for title in titles)
            if is_same_title or (reviews and own_marker in heading.title):
                ends = (below.start for below in headings[place + 1 :] if below.level <= heading.level)
                return rules[heading.start : content_end(rules, heading.start, next(ends, len(rules)))]
        moved = (line.rstrip() for line in rules.split("\n") if own_marker in line)
        return next(moved, "") if reviews else ""

    def is_unedited(self, rule: str, entry: Entry) -> bool:
        """Whether the rule holds nothing but the lesson's own fields, as any release has written them."""
        rest = comparable(rule)
        ours = [self.compose(entry), self._earlier_heading(entry), nested(entry.title)]
        ours += [nested(entry.preamble)] if isinstance(entry, MarkdownEntry) and entry.preamble else []
        ours += [self._heading(entry, each) for each in (entry.stated_wording, derived_rule(entry).title) if each]
        ours += [nested(f.value, label) for f in entry.fields if f.value for label in {f.label, f.full_label, ""}]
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
        """Every project reads a global lesson's review lines, so these say whose file is meant."""
        is_shared = entry.layer is Layer.GLOBAL and name.layer is Layer.PROJECT
        return f"{self._project}{IN_PROJECT}{name.name}" if is_shared else name.name

    def review_line(self, entry: Entry, rule: str, day: date) -> ReviewLine:
        # An agent renames its lessons, a ref changes when a twin comes or goes, and a project can be renamed.
        detail = f"{rule_copy_digest(entry)} {label_of(rule)}"
        return ReviewLine(day, Event.PUBLISHED, self._subject(entry, self.destination), detail)

    def removal_lines(self, entry: Entry, day: date) -> list[ReviewLine]:
        return [ReviewLine(day, Event.UNPUBLISHED, line.subject) for line in self.reviews(entry)]

    def reviews(self, entry: Entry) -> list[ReviewLine]:
        """The last line for each of this file's names, oldest first."""
        lines = entry.reviews_of(Event.PUBLISHED, Event.UNPUBLISHED)
        last_lines = []
        for name in self.names if lines else ():
            about_the_name = [line for line in lines if file_named(line) == name.name]
            in_our_name = [line for line in about_the_name if line.subject == self._subject(entry, name)]
            # With no line in our name, the project may have been renamed. The id in our own file then decides.
            last_lines += (in_our_name or about_the_name)[-1:]
        return [line for line in lines if line in last_lines and line.event is Event.PUBLISHED]

    def why_no_line(self, entry: Entry) -> str | None:
        """Why the lesson needs a person's words before it can stand in this file."""
        rule = rule_of(entry)
        if (why := why_no_line(rule)) or rule.is_wording or not self.reveals(entry):
            return why
        line = as_line(rule)
        names = [name for name in (entry.id, *entry.former_ids) if not name.isalpha()]
        return "private-name" if "[[" in line or relative_links(line) or any(name in line for name in names) else None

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
                if rules := self.labelled(label):
                    return rules
        return []

    def find(self, entry: Entry) -> str:
        """By the label at its end. Where several lines bear it, ours is the unedited one, else the latest."""
        rules = self.candidates(entry)
        if len(rules) < 2:
            return rules[0] if rules else ""
        if unedited := [rule for rule in rules if self.reads_as_today(rule, entry)]:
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
        """As `find`, with the labels of any other projects' lessons that share the line."""
        return (rule := self.find(entry)) and line_with(rule, self.path, self.text)

    def sharing(self, rule: str) -> list[str]:
        """The other labels on this rule's line."""
        return other_labels(line_with(rule, self.path, self.text), rule)

    def edit(self, old: str | None, new: str | None) -> Edit:
        others = sum(label_of(rule) == label_of(old or new or "") for rule in self.rules) - bool(old)
        skeleton = "" if self._is_linked else EMPTY_BLOCK
        return Edit(self.path, "block", old, new, twin=others, section=IN_BLOCK, skeleton=skeleton)
