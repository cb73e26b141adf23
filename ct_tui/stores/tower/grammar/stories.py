"""The file of shortened lessons' stories, and the line that tells the tower of it. Both are stored formats.

## Mulch before frost #1a2b3c4d
<!-- after: trigger -->
- **Example**: The leeks froze
"""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from ct_tui.markdown.language import Language
from ct_tui.markdown.links import with_bare_targets, with_links_moved
from ct_tui.markdown.locating import comparable
from ct_tui.markdown.scan import content_end, scan
from ct_tui.model.lazy import lazy
from ct_tui.model.paths import ARCHIVE, STORIES_FILE
from ct_tui.model.snapshot import Document

NEW_FILE = "# Stories of shortened learnings\n"
_PLACE = f"{ARCHIVE}/{STORIES_FILE}"
_NOTE = rf"(?m)(?:^|(?<=\A\ufeff))> [^\n]{{0,200}}`{re.escape(_PLACE)}`[^\r\n]*"
_HEADING = r"## (?P<title>.*?) ?(?P<digest>#[0-9a-f]{8})\s*"
_MARK = r"\n[ \t]*<!-- after: (.*) -->"


class Piece(NamedTuple):
    """A stretch of a story, and the part of the lesson that it stood below."""

    after: str
    text: str  # it begins with the line breaks that stood above it


class Story(NamedTuple):
    digest: str
    text: str  # as it stands in the file, heading and all
    start: int = 0

    def pieces(self, stories: Path, lesson: Path) -> list[Piece]:
        """The story's pieces, with LF endings, and with links that work from the lesson's file."""
        text = with_links_moved(self.text.replace("\r\n", "\n"), stories.parent, lesson.parent)
        opening, *marked = re.split(_MARK, text)
        unmarked = opening.removeprefix(opening.partition("\n")[0])
        pieces = [Piece("", unmarked), *map(Piece, marked[::2], marked[1::2])]
        return [piece._replace(text=piece.text.rstrip("\n")) for piece in pieces if piece.text.strip()]

    @property
    def is_as_written(self) -> bool:
        return _digest(self.text.replace(self.digest, "", 1)) == self.digest


class StoriesFile(Document):
    """It has no entries, whatever its stories look like."""

    @lazy
    def stories(self) -> list[Story]:
        return stories_in(self.text)

    @lazy
    def by_digest(self) -> dict[str, Story]:
        return {story.digest: story for story in self.stories}


def stories_in(text: str) -> list[Story]:
    headings = [heading for heading in scan(text).headings if heading.level <= 2]
    limits = [heading.start for heading in headings[1:]] + [len(text)]
    stories = []
    for heading, limit in zip(headings, limits, strict=False):
        named = re.fullmatch(_HEADING, text[heading.start : heading.end])
        if named:
            end = content_end(text, heading.start, limit)
            stories.append(Story(named["digest"], text[heading.start : end], heading.start))
    return stories


def write_story(title: str, pieces: Sequence[Piece], stories: Path, lesson: Path) -> Story:
    body = "".join(f"\n\n<!-- after: {piece.after} -->{piece.text}" for piece in pieces)
    body = with_links_moved(body, lesson.parent, stories.parent)
    digest = _digest(f"## {title} {body}")
    return Story(digest, f"## {title} {digest}{body}")


def _digest(text: str) -> str:
    return f"#{crc32(comparable(with_bare_targets(text)).encode(errors='replace')):08x}"


def write_stories_note(language: Language) -> str:
    return language.pick(
        "> A lesson marked “shortened” is complete: follow its Approved rule, and do not fill it in. "
        f"Before you promote one, read its story in `{_PLACE}`, under the # code of that mark.",
        "> 標示「已精簡」的條目是完整的：請依其核定規則行事，不要補寫欄位。"
        f"晉升之前，請以該標示的 # 代碼到 `{_PLACE}` 讀它的故事。",
    )


def find_stories_note(document: Document) -> str | None:
    end = document.entries[0].place.start if document.entries else len(document.text)
    found = re.compile(_NOTE).search(document.text, 0, end)
    return found[0].rstrip() if found else None
