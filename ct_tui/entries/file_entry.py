"""An entry that is a file of its own."""

import re
from collections.abc import Mapping
from typing import ClassVar

from ct_tui.entries.entry import MarkdownEntry
from ct_tui.entries.fields import make_field
from ct_tui.entries.front_matter import FrontMatter, read_front_matter
from ct_tui.markdown.escape import unescape
from ct_tui.markdown.language import simplified
from ct_tui.markdown.scan import Heading, LineCounter, conflict_notices, line_end, unclosed_reason
from ct_tui.markdown.tables import Table, read_tables
from ct_tui.model.entry import Field
from ct_tui.model.errors import because
from ct_tui.model.lazy import lazy
from ct_tui.model.snapshot import Document, Notice

# `> 置信度：` or `> **Status**: `
_QUOTED = r"(?m)^>[ \xa0]?(?:\*\*)?([^\n:：*]{1,30})(?:\*\*)?[:：](?:\*\*)?[ \t]*"


class FileEntry(MarkdownEntry):
    """An entry that is a whole file, with its metadata in front matter or a block quote."""

    is_whole_file = True
    SECTION_ALIASES: ClassVar[Mapping[str, str]] = {}  # a word by which each section is also known

    @lazy
    def front_matter(self) -> FrontMatter:
        return read_front_matter(self.text)

    @lazy
    def body_headings(self) -> list[Heading]:
        return [heading for heading in self.outline.headings if heading.start >= self.front_matter.end]

    @lazy
    def title_heading(self) -> Heading | None:
        return next((heading for heading in self.body_headings if heading.level == 1), None)

    @property
    def heading(self) -> str:
        return self.title_heading.title if self.title_heading else ""

    @property
    def preamble(self) -> str:
        """What stands between the title and the first field below it."""
        start = self.title_heading.end if self.title_heading else self.front_matter.end
        end = next((field.start for field in self.fields if field.start >= start), None)
        return self.text[start:end].strip()

    def _read_fields(self) -> tuple[Field, ...]:
        sections = [heading for heading in self.body_headings if heading.level == 2]
        bounds = [heading.start for heading in sections] + [len(self.text)]
        fields = [*self.front_matter.fields, *self._quoted_fields(bounds[0])]
        for heading, limit in zip(sections, bounds[1:], strict=True):
            fields.append(make_field(self.text, heading.title, "heading", heading.start, heading.end, limit))
        return tuple(fields)

    def _quoted_fields(self, end: int) -> list[Field]:
        fields = []
        for match in re.compile(_QUOTED).finditer(self.text, self.front_matter.end, end):
            limit = line_end(self.text, match.end())
            fields.append(make_field(self.text, match[1].strip(), "quote", match.start(), match.end(), limit))
        return fields

    def _plain_status(self) -> None:
        return None

    def _status_fields(self) -> tuple[Field, ...]:
        return tuple(field for field in self.fields if field.meaning == "status")

    def _read_written_title(self) -> str:
        named = re.sub(r"(?i)^(?:playbook|workflow) ?[:：] ?", "", self.heading.replace("\xa0", " "))
        return unescape(self.labelled("title", "name") or named or self.path.stem)

    def labelled(self, *labels: str) -> str:
        wanted = set(map(simplified, labels))
        return next((field.value for field in self.fields if simplified(field.label.casefold()) in wanted), "")

    def section(self, name: str) -> Field | None:
        """The first section whose heading holds this name or its alias. `不適用場景` does not pass for `適用場景`."""
        words = (simplified(name.casefold()), self.SECTION_ALIASES.get(name, name))
        sections = (field for field in self.fields if field.style == "heading")
        found = (field for field in sections if any(word in simplified(field.label.casefold()) for word in words))
        return next((field for field in found if not field.label.startswith("不") or name.startswith("不")), None)

    def section_text(self, name: str) -> str:
        """A section's text; empty when it only holds a placeholder."""
        section = self.section(name)
        placeholder = r"(?i)[-（(\s]*+(?:尚?[無无]|待[補补]|尚未[^\n]*|none|n/a|—)?[）)\s]*"
        return section.value if section and not re.fullmatch(placeholder, section.value) else ""

    def table(self, name: str) -> Table | None:
        section = self.section(name)
        return next(iter(read_tables(self.text, section.start, section.end + 1)), None) if section else None

    def records(self, name: str, columns: dict[str, tuple[str, ...]]) -> list[dict[str, str]]:
        table = self.table(name)
        return table.records(columns) if table else []


def as_document(entry: FileEntry, invalid: list[Notice]) -> Document:
    """The document that holds this one entry, with a notice for each thing that is wrong with the file."""
    path = entry.path
    text = entry.text
    problem = entry.front_matter.problem
    if problem and problem.code == "front-matter-too-large":
        return Document(path, entry.layer, text, notices=(Notice(problem, path, 1, unreadable=True),))
    notices = [Notice(problem, path, 1)] if problem else invalid
    if not text.strip("\ufeff \t\r\n"):
        notices.append(Notice(because("empty-file"), path, 1))
    lines = LineCounter(text)
    notices += [Notice(unclosed_reason(text, start), path, lines.at(start)) for start in entry.outline.unclosed]
    conflicts = conflict_notices(path, text, entry.outline)
    return Document(path, entry.layer, text, entries=(entry,), notices=(*notices, *conflicts))
