"""What changed, as lines."""

from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher

from ct_tui.markdown.secrets import without_secrets
from ct_tui.messages import Translator
from ct_tui.model.changes import FileChange
from ct_tui.present.lines import Line, Span, line

_STYLES = {"+": "added", "-": "removed", "@": "muted"}
# Beyond this, finding the shortest diff could take minutes; the lines are shown as replaced.
_LARGEST_COMPARISON = 20_000_000


def unified(before: str, after: str, context: int = 2) -> Iterator[str]:
    """The rows of a unified diff, with secrets masked."""
    old = _lines(before)
    new = _lines(after)
    head = max(0, _common(old, new) - context)
    tail = max(0, _common(old[head:][::-1], new[head:][::-1]) - 2 * context)
    old, new = old[head : len(old) - tail], new[head : len(new) - tail]
    old_shown = _lines(without_secrets(before, is_a_file=True))[head:]
    new_shown = _lines(without_secrets(after, is_a_file=True))[head:]
    groups: Iterable[list[tuple[str, int, int, int, int]]] = [[("replace", 0, len(old), 0, len(new))]]
    if len(old) * len(new) <= _LARGEST_COMPARISON:
        groups = SequenceMatcher(None, old, new).get_grouped_opcodes(context)
    for group in groups:
        (_, a, _, b, _), (_, _, a_end, _, b_end) = group[0], group[-1]
        yield f"@@ -{head + a + (a_end > a)},{a_end - a} +{head + b + (b_end > b)},{b_end - b} @@"
        for kind, i, i_end, j, j_end in group:
            yield from ((" " if kind == "equal" else "-") + text for text in old_shown[i:i_end])
            yield from ("+" + text for text in new_shown[j:j_end] if kind != "equal")


def _lines(text: str) -> list[str]:
    return text.replace("\r\n", "\n").removesuffix("\n").split("\n") if text else []


def _common(a: list[str], b: list[str]) -> int:
    return next((n for n, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b)))


def text_diff(before: str, after: str) -> list[Line]:
    return [_styled(row) for row in unified(before, after, context=0) if row[0] != "@"]


def patch(files: Iterable[FileChange], tr: Translator) -> Iterator[str]:
    for path, before, after in files:
        yield f"--- {'/dev/null' if before is None else tr.value(path)}"
        yield f"+++ {'/dev/null' if after is None else tr.value(path)}"
        yield from unified(before or "", after or "")


def patch_lines(files: Iterable[FileChange], tr: Translator) -> list[Line]:
    return [_styled(row) for row in patch(files, tr)]


def _styled(row: str) -> Line:
    return line(Span(row, "strong" if row.startswith(("--- ", "+++ ")) else _STYLES.get(row[:1], "")), hang=1)
