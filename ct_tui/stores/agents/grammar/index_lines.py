"""The lines of an index that list memories, and the links by which any text names one."""

import posixpath
import re
from collections.abc import Callable, Collection
from typing import NamedTuple
from urllib.parse import unquote

from ct_tui.markdown.inline import masked
from ct_tui.markdown.scan import scan

BULLET = r"(?:[-*+]|\d{1,9}[.)])[ \t]+"
# `[The beds/[id] page]`, `[A \] sign]`, or a title whose brackets do not pair up
_TITLE = r"(?:\[(?:\\.|`[^`\n]*`|[^][\n]|\[(?:[^][\n]|\[[^][\n]*+])*+])*+]|\[[^]\n]*])"
_IN_PARENTHESES = r"\((?:[^()\n]|\([^()\n]*+\))*+\)"
# `hose(old).md`, `hose\).md`, or anything after a `<`
_FILE = rf"(?:(?<=<)[^>#\n]+?|(?>\\[()]|{_IN_PARENTHESES}|[^)>#\n])+?)\.md"
# `[Hoses](hoses.md#winter)`, but no link to the web
_TO_A_FILE = rf"{_TITLE}\(<?(?![a-z]+://)(?P<file>{_FILE})(?:{_IN_PARENTHESES}|[^)\n])*+\)"
# `[[hoses]]` or `[[hoses|Draining]]`
_WIKI = r"\[\[(?P<wiki>[^][|#\s][^][|#\n]*)(?:[|#][^]\n]*)?]]"
# `beds/hoses.md`, outside any link
_BARE = r"(?<![\w/.(\[%-])(?P<bare>(?:[\w.-]{1,80}/){0,6}[\w.-]+\.md)(?![\w/]|]\()"
_ANY_LINK = re.sub(r"\?P<\w+>", "?:", f"(?:{_TO_A_FILE}|{_WIKI})")
# A few words that file the link under something. More than that is a sentence, and so somebody's own note.
_WORD = r"[^\s\[,;，；。:：]{1,16}"
_TAG = rf"\[{_WORD}] "  # `[garden] `
_FEW_WORDS = rf"(?:{_WORD} ){{0,2}}{_WORD} ?(?:[:：—–→]|- |\*\* )"  # `Winter care:`
_LABEL = rf"[^\w\[]*+(?:(?:{_TAG})|{_FEW_WORDS})?[^\w\[]*"
_LINK_FIRST = rf"(?:{BULLET})?{_LABEL}{_ANY_LINK}"  # `- Winter care: [Hoses](hoses.md)`
_LINK_IN_A_ROW = rf"\|[^\n]{{0,60}}?{_ANY_LINK}"  # `| Winter | [Hoses](hoses.md) |`
_PATH_FIRST = rf"(?:{BULLET}|\|)\W*[\w./-]+(?:\.md|/)\W*?[—–:|-] "  # `- hoses.md: draining them`
_POINTER = f"{_LINK_FIRST}|{_LINK_IN_A_ROW}|{_PATH_FIRST}"
# The ` · ` of `[[hoses]] · [[nets]]`
_BETWEEN_PARTS = rf"(?:\s*[·•|;；、，]\s*|,\s+|\s+/\s+)(?=[*`]*{_ANY_LINK})"


def is_pointer(line: str) -> bool:
    """Whether a line only says where something else is written: it starts with its link."""
    return not line.startswith(("#", ">")) and bool(re.match(_POINTER, line[:400], re.IGNORECASE))


def wiki_key(name: str) -> str:
    """The key that a wikilink is matched by. It may give a `name` or a stem, with dashes or underscores."""
    return "[[" + re.sub(r"[\s_-]+", "-", name.strip().casefold().removesuffix(".md"))


class Link(NamedTuple):
    name: str  # as it is written, but from the top of the memory folder
    start: int
    kind: str  # file, wiki or bare

    @property
    def key(self) -> str:
        """What the link is matched by: one of the `AgentLesson.link_keys` of the memory that it leads to."""
        return wiki_key(self.name) if self.kind == "wiki" else self.name.casefold()


def links_in(text: str, within: str = "") -> list[Link]:
    """The links to, and the names of, Markdown files at or below the top of the memory folder.

    `within` is the subfolder that the text stands in, with its slash. Code holds no wikilink.
    """
    if "[[" not in text and ".md" not in text.casefold():
        return []
    outline = scan(text)
    without_code = masked(text)
    links = []
    for match in re.finditer(f"{_TO_A_FILE}|{_WIKI}|{_BARE}", text, re.IGNORECASE):
        kind = match.lastgroup or ""
        at = match.start()
        unescaped = re.sub(r"\\([][()])", r"\1", match[kind])
        name = posixpath.normpath(posixpath.join(within, unquote(unescaped).replace("\\", "/")))
        is_code = outline.hides(at) or (kind == "wiki" and without_code[at] != "[")
        if not is_code and not name.startswith(("/", "../", "~/")):
            links.append(Link(name, at, kind))
    return links


class Part(NamedTuple):
    """One memory's share of an index line."""

    link: Link
    text: str  # the link and its hook
    separator: str  # before it

    @property
    def hook(self) -> str:
        file_name = re.escape(posixpath.basename(self.link.name))
        after_link = re.split(_ANY_LINK if self.link.kind != "bare" else file_name, self.text, maxsplit=1)
        # Stars or a backtick straight after the link close it. Later ones are the hook's own.
        return " ".join(after_link[-1].lstrip("*`").strip(" \t|—–:：-").split())


class IndexLine(NamedTuple):
    text: str
    start: int
    line: int
    opening: str  # the bullet and any label
    parts: tuple[Part, ...]

    def lists(self, keys: Collection[str]) -> bool:
        return any(part.link.key in keys for part in self.parts)

    def without(self, goes: Callable[[Link], bool]) -> str | None:
        """The line without the parts whose links pass `goes`, or None if it has no other."""
        staying = [part for part in self.parts if not goes(part.link)]
        rest = "".join(part.separator + part.text for part in staying[1:])
        return self.opening + staying[0].text + rest if staying else None


def read_line(text: str, start: int, line: int, within: str = "") -> IndexLine | None:
    """Read an index line into a part for each memory. A link after a separator lists one; one in a hook does not."""
    links = links_in(text, within)
    links = [link for link in links if link.kind != "bare"] or links[:1]
    if not links or not is_pointer(text.lstrip()) or _leads_elsewhere(text, links[0]):
        return None
    if text.lstrip().startswith("|") or links[0].kind == "bare":
        return IndexLine(text, start, line, "", (Part(links[0], text, ""),))
    opening = text[: links[0].start]
    if opening.endswith(" **"):  # the stars of a bold link belong to its part
        opening = opening.removesuffix("**")
    return IndexLine(text, start, line, opening, _parts_of(text, len(opening), links))


def _parts_of(text: str, at: int, links: list[Link]) -> tuple[Part, ...]:
    """Each memory's share of an index line whose first link starts at `at`."""
    split = re.split(f"({_BETWEEN_PARTS})", text[at:], flags=re.IGNORECASE)
    pieces = split[::2]
    separators = ["", *split[1::2]]
    parts: list[Part] = []
    for separator, piece in zip(separators, pieces, strict=True):
        at += len(separator)
        link = next((link for link in links if at <= link.start <= at + 3), None)  # after any `**` or backtick
        if link:
            parts.append(Part(link, piece, separator))
        else:
            parts[-1] = parts[-1]._replace(text=parts[-1].text + separator + piece)
        at += len(piece)
    return tuple(parts)


def _leads_elsewhere(text: str, first_here: Link) -> bool:
    """Whether the line is about a file outside the memory folder, and only its hook names one of these."""
    return bool(re.search(_ANY_LINK, text[: first_here.start], re.IGNORECASE))
