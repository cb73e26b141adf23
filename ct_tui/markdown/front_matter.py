"""YAML front matter, with values as they were written."""

import re
from typing import NamedTuple

from ct_tui.markdown.vocabulary import meaning_of
from ct_tui.model.entry import Field
from ct_tui.model.errors import Reason, because

LIMIT_KIB = 64
# A leading `---` is only a rule unless a key comes next.
_OPENING = (
    r"\ufeff?---[ \t]*\r?\n(?=(?:[ \t]*+(?:#(?=.*\n[^\r\n#])[^\n]*)?\r?\n){0,20}+[^\s#*>|:-][^\n:]{0,60}:(?:\s|$))"
)
_KEY = r"(?m)^([^\s#:-][^\n:]{0,60}):(?:[ \t]+|(?=\r?$))([^\r\n]*)"


class FrontMatter(NamedTuple):
    fields: tuple[Field, ...] = ()
    end: int = 0
    problem: Reason | None = None


def read_front_matter(text: str) -> FrontMatter:
    opening = re.match(_OPENING, text) if text[:4].lstrip("\ufeff").startswith("---") else None
    if not opening:
        return FrontMatter()
    closing = re.compile(r"(?m)^---[ \t]*(?=\r?$)").search(text, opening.end())
    if not closing:
        return FrontMatter(problem=because("front-matter-unclosed"))
    block = text[opening.end() : closing.start()]
    if len(block.encode()) > LIMIT_KIB * 1024:
        return FrontMatter(end=closing.end(), problem=because("front-matter-too-large", limit=LIMIT_KIB))
    try:
        parsed, problem = load_yaml(block), None
    except ValueError as error:
        parsed, problem = {}, because("front-matter-broken", detail=str(error))

    fields = []
    for match in re.compile(_KEY).finditer(text, opening.end(), closing.start()):
        key, written = match[1].strip(), match[2].rstrip()
        quoted = len(written) > 1 and written[0] in "\"'" and written[0] in written[1:]
        # YAML would cut `fix #12` short, so it only reads what is quoted, folded or a list.
        value = written[1 : written.rindex(written[0])] if quoted else written
        if key in parsed and (quoted or written[:1] in "|>["):
            value = _as_text(parsed[key])
        fields.append(Field(key, meaning_of(key), value, "yaml", match.start(), match.start(2) + quoted, match.end()))
    return FrontMatter(tuple(fields), closing.end(), problem)


def load_yaml(block: str) -> dict[str, object]:
    """A mapping in which every scalar is a string. Raises ValueError with the cause."""
    import yaml
    from frontmatter.default_handlers import YAMLHandler

    try:
        # The C loader crashes the process on deeply nested input.
        parsed = YAMLHandler().load(block, Loader=yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        raise ValueError(getattr(error, "problem", None) or type(error).__name__) from error
    return parsed if isinstance(parsed, dict) else {}


def with_front_matter(values: dict[str, str], body: str) -> str:
    import frontmatter

    post = frontmatter.Post(body)
    post.metadata.update(values)
    return f"{frontmatter.dumps(post, sort_keys=False, width=10_000)}\n"


def _as_text(value: object) -> str:
    items = value if isinstance(value, list) else [value]
    return ", ".join(item.strip() for item in items if isinstance(item, str))
