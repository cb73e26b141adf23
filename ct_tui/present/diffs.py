"""What changed, line by line or word by word."""

import re
from collections.abc import Iterable, Iterator
from difflib import Match, SequenceMatcher

from ct_tui.markdown.secrets import without_secrets
from ct_tui.messages import Translator
from ct_tui.model.changes import FileChange
from ct_tui.present.lines import Line, Span, line

_STYLES = {"+": "added", "-": "removed", "@": "muted"}
# Beyond this, finding the shortest diff could take minutes; the lines are shown as replaced.
_LARGEST_COMPARISON = 20_000_000
# A word of a script that has spaces, or any other character, with the space before it: "用", " npm", ",", " don't".
_WORD = r"\s*(?:(?:(?=\w)[\x00-\u1fff]|(?<=\w)['’](?=[a-z]))+|\S)"
_CHANCE_MATCH = 3  # words in a row, or fewer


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


def word_diff(before: str, after: str, longest_removal: int | None = None) -> list[Span]:
    """The later text with its changes marked, in signs as well as colour: `Use [-pnpm-][+npm+] here`.

    A removal of more than `longest_removal` words is cut short, for a screen that shows the earlier text too.
    """
    # Masked first: a secret that is split over spans is no longer recognised.
    old = re.findall(_WORD, without_secrets(before))
    new = re.findall(_WORD, without_secrets(after))
    spans = []
    old_at = new_at = 0
    for old_start, new_start, size in _common_runs(old, new):
        removed = old[old_at:old_start]
        added = new[new_at:new_start]
        if longest_removal is not None and len(removed) > longest_removal:
            removed = [*removed[:longest_removal], "…"]
        if any(word[0].isspace() for word in (*removed[:1], *added[:1])):
            spans.append(Span(" "))
        if removed:
            spans.append(Span(f"[-{''.join(removed).lstrip()}-]", "removed"))
        if added:
            spans.append(Span(f"[+{''.join(added).lstrip()}+]", "added"))
        old_at = old_start + size
        new_at = new_start + size
        spans.append(Span("".join(new[new_start:new_at])))
    return [span for span in spans if span.text]


def _common_runs(old: list[str], new: list[str]) -> Iterator[Match]:
    """The runs of words that two texts share, then an empty one at their ends.

    A short run between two long changes, such as "of the", is chance, and would only chop the sentences up.
    """
    matcher = SequenceMatcher(None, [word.lstrip() for word in old], [word.lstrip() for word in new])
    runs = matcher.get_matching_blocks()
    for previous, run, following in zip([Match(0, 0, 0), *runs], runs, runs[1:], strict=False):
        shorter_change = min(_words_between(previous, run), _words_between(run, following))
        if run.size > _CHANCE_MATCH or shorter_change <= run.size + 1:
            yield run
    yield runs[-1]


def _words_between(run: Match, following: Match) -> int:
    return max(following.a - run.a, following.b - run.b) - run.size


def patch(files: Iterable[FileChange], tr: Translator) -> Iterator[str]:
    for path, before, after in files:
        yield f"--- {'/dev/null' if before is None else tr.value(path)}"
        yield f"+++ {'/dev/null' if after is None else tr.value(path)}"
        yield from unified(before or "", after or "")


def patch_lines(files: Iterable[FileChange], tr: Translator) -> list[Line]:
    return [_styled(row) for row in patch(files, tr)]


def _styled(row: str) -> Line:
    return line(Span(row, "strong" if row.startswith(("--- ", "+++ ")) else _STYLES.get(row[:1], "")), hang=1)
