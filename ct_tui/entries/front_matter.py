"""YAML front matter, with values as they were written. A change swaps one value's text, and never dumps the rest."""

import json
import re
from typing import NamedTuple

from ct_tui.entries.vocabulary import meaning_of_key
from ct_tui.markdown.scan import content_end, eol_near, line_start
from ct_tui.model.entry import Field
from ct_tui.model.errors import Reason, because

# A leading `---` is only a rule unless a key comes next.
_OPENING = (
    r"\ufeff?---[ \t]*\r?\n"
    r"(?=(?:[ \t]*+(?:#(?=.*\n[^\r\n#])[^\n]*)?\r?\n){0,20}+"  # blank lines and comments
    r"[^\s#*>|:-][^\n:]{0,60}:(?:\s|$))"  # `name: `
)
# A key, the rest of its line, and the indented lines and list items below it.
_KEY = r"(?m)^([^\s#:-][^\n:]{0,60}):(?:[ \t\xa0\u3000]+|(?=\r?$))([^\r\n]*)(?:(?:\r?\n)++[ \t-][^\r\n]*)*+"
_QUOTED = r""""(?:[^"\\]|\\.)*+"|'(?:[^']|'')*+'"""
_NOT_PLAIN = r"""^[\s\[\]{}&*!|>'"%@`#,?-]|:(?:\s|$)|\n"""
_CLOSING = r"(?m)^---[ \t]*(?=\r?$)"
# One line that needs no YAML: plain, quoted without escapes, or empty.
_SIMPLE_VALUE = r"""[^\n"'|>\[&*][^\n]*|"[^\n"\\]*"|'[^\n']*'|"""
# An anchor such as `&base`, or deep nesting.
_MAY_EXPAND = r"[\s\[,]&\w|[\[{]{3}|\n {32}"
_SMALL = 16_000


class FrontMatter(NamedTuple):
    fields: tuple[Field, ...] = ()
    end: int = 0
    problem: Reason | None = None
    values: dict[str, object] | None = None  # as YAML reads them, if it can


def _opening_of(text: str) -> re.Match[str] | None:
    if not text[:4].lstrip("\ufeff").startswith("---"):
        return None
    return re.match(_OPENING, text)


def read_front_matter(text: str) -> FrontMatter:
    """A text's front matter. If its YAML is broken, the keys are still read line by line."""
    opening = _opening_of(text)
    if not opening:
        return FrontMatter()
    from ct_tui.markdown.bounded_yaml import LIMIT_KIB, YamlBroken, YamlTooLarge, load_yaml

    closing = re.compile(_CLOSING).search(text, opening.end())
    if not closing:
        return FrontMatter(problem=because("front-matter-unclosed"))
    block = text[opening.end() : closing.start()]
    if len(block.encode()) > LIMIT_KIB << 10:
        return FrontMatter(end=closing.end(), problem=because("front-matter-too-large", limit=LIMIT_KIB))
    values = None
    problem = None
    try:
        values = load_yaml(block)
    except YamlTooLarge:
        return FrontMatter(end=closing.end(), problem=because("front-matter-expands", limit=LIMIT_KIB))
    except YamlBroken as error:
        problem = because("front-matter-broken", detail=because("yaml-line", line=error.line + 1))
    keys = re.compile(_KEY).finditer(text, opening.end(), closing.start())
    fields = tuple(_field(match, values or {}) for match in keys)
    return FrontMatter(fields=fields, end=closing.end(), problem=problem, values=values)


def quick_front_matter(text: str, *keys: str) -> tuple[dict[str, str], int, Reason | None]:
    """The values of these keys, where the front matter ends, and any limit that it passes.

    YAML is slow, so it reads only front matter that needs it. A value that it rejects is taken as it was written.
    """
    opening = _opening_of(text)
    closing = re.compile(_CLOSING).search(text, opening.end()) if opening else None
    if closing and closing.end() < _SMALL and not re.search(_MAY_EXPAND, text[: closing.start()]):
        wanted = [match for match in re.compile(_KEY).finditer(text, 0, closing.start()) if match[1] in keys]
        if all(re.fullmatch(_SIMPLE_VALUE, text[match.start(2) : match.end()].rstrip()) for match in wanted):
            return {match[1]: _field(match, {}).value for match in wanted}, closing.end(), None
    fields, end, problem, _ = read_front_matter(text)
    values = {field.label: field.value for field in fields if field.label in keys}
    if problem and problem.code == "front-matter-broken":
        problem = None
    return values, end, problem


def _field(match: re.Match[str], values: dict[str, object]) -> Field:
    """The field for a match of `_KEY`, given the values that YAML read."""
    key = match[1].strip("\"' ")
    written = match[2].rstrip()
    quoted = len(written) > 1 and written[0] in "\"'" and re.search(rf".{written[0]}(?: +#.*)?$", written)
    value = written[1 : written.rindex(written[0])] if quoted else written
    end = max(content_end(match.string, match.start(), match.end()), match.start(2))
    # YAML would cut `fix #12` short, so it only reads what is quoted, folded, aliased or a list.
    if key in values and (written[:1] in "\"'|>[&*" or (end > match.end(2) and "#" not in match[0])):
        value = _as_text(values[key])
    elif not values and meaning_of_key(key) == "projects":
        value = value.strip("[]")
    return Field(key, meaning_of_key(key), value, "yaml", match.start(), match.start(2), end)


def _as_text(value: object) -> str:
    items = value if isinstance(value, list) else [value]
    text = ", ".join(item.strip() for item in items if isinstance(item, str))
    # An escape can name half a character, which no terminal or file takes.
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def with_value(text: str, field: Field, value: str) -> str:
    """The text with a new first line for this value, in the way that it was written: plain, quoted or as a list."""
    added = re.fullmatch(rf"{re.escape(field.value)}(?:, |、|^)(.+)", value)
    if added:
        extended = _with_item(text, field, added[1])
        if extended is not None:
            return extended
    at = field.value_start
    written = text[at : field.end]
    value += field.value[len(field.first_line) :]
    if quoted := re.match(_QUOTED, written):
        new = _quoted_like(written, value)
        end = at + quoted.end()
    else:
        new = _scalar(value)
        end = at + len(field.value) if written.startswith(field.value) else field.end
    space = " " if text[line_start(text, at) : at].endswith(":") else ""
    return text[:at] + space + new + text[end:]


def _with_item(text: str, field: Field, item: str) -> str | None:
    """The text with one more item in a field's list, or None if the field is not written as a list."""
    written = text[field.value_start : field.end]
    # `- orchard`, on a line of its own
    last_bullet = re.search(r"\n([ \t]*- +)[^\n]*\Z", written)
    if last_bullet and written[0] not in "|>":
        line = eol_near(text, field.value_start) + last_bullet[1] + _scalar(item)
        return text[: field.end] + line + text[field.end :]
    # `[orchard, harbour]`
    bracketed = re.match(r"(\[[^\]#]*?)[\s,]*]", written)
    if not bracketed:
        return None
    at = field.value_start + bracketed.end(1)
    comma = ", " if field.value else ""
    needs_quotes = bool(re.search(r"[][{},]", item))
    return text[:at] + comma + _scalar(item, quote=needs_quotes) + text[at:]


def _quoted_like(written: str, value: str) -> str:
    if written[0] == "'" and "\n" not in value:
        return "'" + value.replace("'", "''") + "'"
    return _scalar(value, quote=True)


def _scalar(value: str, quote: bool = False) -> str:
    # A trailing ` #…` is left unquoted, so that YAML still reads it as a comment.
    plain = not quote and not re.search(_NOT_PLAIN, value.partition(" #")[0])
    return value if plain else json.dumps(value, ensure_ascii=False)


def with_front_matter(values: dict[str, str], body: str) -> str:
    import frontmatter

    post = frontmatter.Post(body)
    post.metadata.update(values)
    return f"{frontmatter.dumps(post, sort_keys=False, width=10_000)}\n"
