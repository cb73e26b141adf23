"""YAML as text only, within a limit that aliases and nesting cannot get round."""

from typing import Any

import yaml
from frontmatter.default_handlers import YAMLHandler

LIMIT_KIB = 64

_DEEPEST = 32


class YamlTooLarge(Exception):
    pass


class YamlBroken(Exception):
    def __init__(self, line: int) -> None:
        self.line = line


class _BoundedLoader(yaml.BaseLoader):
    """Adds up what the text would expand to while it reads, and stops at the limit."""

    def __init__(self, stream: str) -> None:
        super().__init__(stream)
        self._depth = self._size = 0
        self._anchor_sizes: dict[str, int] = {}

    def compose_node(self, parent: Any, index: Any) -> Any:
        event: Any = self.peek_event()  # type: ignore[no-untyped-call]
        before = self._size
        is_alias = isinstance(event, yaml.AliasEvent)
        if is_alias and event.anchor in self.anchors:
            # An anchor with no size yet is still open, so this alias is inside it and has no end.
            self._size += self._anchor_sizes.get(event.anchor, LIMIT_KIB << 10)
        self._size += len(getattr(event, "value", "")) or 1
        self._depth += 1
        if self._size > LIMIT_KIB << 10 or self._depth > _DEEPEST:
            raise YamlTooLarge
        node = super().compose_node(parent, index)
        self._depth -= 1
        if event.anchor and not is_alias:
            self._anchor_sizes[event.anchor] = self._size - before
        return node


def load_yaml(block: str) -> dict[str, object]:
    """A mapping in which every scalar is a string, so that `010` is not 8."""
    if len(block) > LIMIT_KIB << 10:
        raise YamlTooLarge
    try:
        parsed = YAMLHandler().load(block, Loader=_BoundedLoader)
    except yaml.MarkedYAMLError as error:
        raise YamlBroken(error.problem_mark.line + 1 if error.problem_mark else 1) from error
    except yaml.reader.ReaderError as error:
        raise YamlBroken(block.count("\n", 0, error.position) + 1) from error
    except (ValueError, OverflowError) as error:  # an escape that names no character
        raise YamlBroken(1) from error
    return parsed if isinstance(parsed, dict) else {}
