"""What changed, line by line or word by word."""

import re
from bisect import bisect_left
from collections import Counter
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
_LETTER = r"(?=\w)[\x00-\u1fff]"
_APOSTROPHE = r"(?<=\w)['’](?=[a-z])"
WORD = rf"\s*(?:(?:{_LETTER}|{_APOSTROPHE})+|\S)"
_LARGEST_EXACT_MATCH = 40_000  # pairs of words or lines
_LARGEST_STRETCH = 1_000_000
_FEW_WORDS = 6  # removed and added together
_SMALL_SHARE = 0.25  # of the words of both texts
_CHANCE_MATCH = 3  # words in a row, or fewer
_Step = tuple[str, int, int, int, int]  # difflib's opcode: a kind, then a range of old lines and one of new


def unified(before: str, after: str, context: int = 2) -> Iterator[str]:
    """The rows of a unified diff, with secrets masked."""
    old = _lines(before)
    new = _lines(after)
    head = max(0, _common(old, new) - context)
    tail = max(0, _common(old[head:][::-1], new[head:][::-1]) - 2 * context)
    old = old[head : len(old) - tail]
    new = new[head : len(new) - tail]
    old_shown = _lines(without_secrets(before, is_a_file=True))[head:]
    new_shown = _lines(without_secrets(after, is_a_file=True))[head:]
    groups: Iterable[list[_Step]] = [[("replace", 0, len(old), 0, len(new))]]
    if len(old) * len(new) <= _LARGEST_COMPARISON:
        groups = _grouped(old, new, context)
    for group in groups:
        _, old_first, _, new_first, _ = group[0]
        _, _, old_last, _, new_last = group[-1]
        old_range = _hunk_range(head + old_first, old_last - old_first)
        new_range = _hunk_range(head + new_first, new_last - new_first)
        yield f"@@ -{old_range} +{new_range} @@"
        for kind, old_start, old_end, new_start, new_end in group:
            if kind == "equal":
                yield from (" " + text for text in old_shown[old_start:old_end])
            else:
                yield from ("-" + text for text in old_shown[old_start:old_end])
                yield from ("+" + text for text in new_shown[new_start:new_end])


def _grouped(old: list[str], new: list[str], context: int) -> list[list[_Step]]:
    """The hunks of a diff. Those within one of git's conflicts are joined, so that the mended text shows whole."""
    groups: list[list[_Step]] = []
    for group in SequenceMatcher(None, old, new).get_grouped_opcodes(context):
        _, old_start, _, new_start, _ = group[0]
        if groups and _is_inside_a_conflict(old, old_start):
            _, _, old_end, _, new_end = groups[-1][-1]
            groups[-1] += [("equal", old_end, old_start, new_end, new_start), *group]
        else:
            groups.append(list(group))
    return groups


def _is_inside_a_conflict(lines: list[str], number: int) -> bool:
    markers_above = (text for text in reversed(lines[:number]) if text.startswith(("<<<<<<<", ">>>>>>>")))
    return next(markers_above, "").startswith("<")


def _hunk_range(lines_before: int, size: int) -> str:
    """A range as a hunk's header gives it. An empty range is named by the line before it."""
    first = lines_before + 1 if size else lines_before
    return f"{first},{size}"


def _lines(text: str) -> list[str]:
    return text.replace("\r\n", "\n").removesuffix("\n").split("\n") if text else []


def _common(old: list[str], new: list[str]) -> int:
    """How many lines two texts share at their start."""
    for number, (old_line, new_line) in enumerate(zip(old, new, strict=False)):
        if old_line != new_line:
            return number
    return min(len(old), len(new))


def text_diff(before: str, after: str) -> list[Line]:
    return [_styled(row) for row in unified(before, after, context=0) if row[0] != "@"]


def word_diff(before: str, after: str, longest_removal: int | None = None) -> list[Span]:
    """The later text with its changes marked, in signs as well as colour: `Use [-pnpm-][+npm+] here`.

    A removal of more than `longest_removal` words is cut short, for a screen that shows the earlier text too.
    """
    # Masked first: a secret that is split over spans is no longer recognised.
    old = re.findall(WORD, without_secrets(before))
    new = re.findall(WORD, without_secrets(after))
    spans = []
    old_at = new_at = 0
    for old_start, new_start, size in common_runs([word.lstrip() for word in old], [word.lstrip() for word in new]):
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


def differs_in_few_words(one: str, other: str) -> bool:
    """Whether a `word_diff` of two texts can still be read as a sentence."""
    ours = [word.lstrip() for word in re.findall(WORD, one)]
    theirs = [word.lstrip() for word in re.findall(WORD, other)]
    total = len(ours) + len(theirs)
    shared = sum(run.size for run in common_runs(ours, theirs))
    return total - 2 * shared <= max(_FEW_WORDS, _SMALL_SHARE * total)


def own_words(text: str, beside: str) -> list[Span]:
    """A text whole, with the words lit that the other lacks at that place, so that swapped words are lit too."""
    # Masked first: a secret that is split over spans is no longer recognised.
    ours = re.findall(WORD, without_secrets(text))
    theirs = re.findall(WORD, without_secrets(beside))
    spans = []
    reached = 0
    for _, start, size in matching_runs([word.lstrip() for word in theirs], [word.lstrip() for word in ours]):
        stretch = "".join(ours[reached:start])
        differing = stretch.lstrip()
        spans.append(Span(stretch.removesuffix(differing)))
        spans.append(Span(differing, "differing"))
        reached = start + size
        spans.append(Span("".join(ours[start:reached])))
    return [span for span in spans if span.text]


def common_runs(old: list[str], new: list[str]) -> Iterator[Match]:
    """The runs of words that two texts share, then an empty one at their ends.

    A short run between two long changes, such as "of the", is chance, and would only chop the sentences up.
    """
    runs = matching_runs(old, new)
    for previous, run, following in zip([Match(0, 0, 0), *runs], runs, runs[1:], strict=False):
        shorter_change = min(_words_between(previous, run), _words_between(run, following))
        if run.size > _CHANCE_MATCH or shorter_change <= run.size + 1:
            yield run
    yield runs[-1]


def matching_runs(old: list[str], new: list[str]) -> list[Match]:
    """The runs that two sequences share, then an empty one at their ends, in near linear time.

    Difflib is quadratic, so it is given only the stretches between landmarks.
    """
    runs: list[Match] = []
    old_at = 0
    new_at = 0
    for old_end, new_end in [*_landmarks(old, new), (len(old), len(new))]:
        for run in _runs_in_stretch(old[old_at:old_end], new[new_at:new_end]):
            found = Match(old_at + run.a, new_at + run.b, run.size)
            if runs and _words_between(runs[-1], found) == 0:
                runs[-1] = runs[-1]._replace(size=runs[-1].size + found.size)
            elif found.size:
                runs.append(found)
        old_at = old_end
        new_at = new_end
    return [*runs, Match(len(old), len(new), 0)]


def _landmarks(old: list[str], new: list[str]) -> list[tuple[int, int]]:
    """The places of items that each long sequence has once, as many as stand in the same order in both."""
    if len(old) * len(new) <= _LARGEST_EXACT_MATCH:
        return []
    in_old = Counter(old)
    in_new = Counter(new)
    new_places = {item: place for place, item in enumerate(new)}
    ends: list[int] = []  # for each length of chain, the lowest place in `new` at which one ends
    links = []
    for old_place, item in enumerate(old):
        if in_old[item] == 1 and in_new[item] == 1:
            length = bisect_left(ends, new_places[item])
            ends[length : length + 1] = [new_places[item]]
            links.append((length, old_place, new_places[item]))
    chain: list[tuple[int, int]] = []
    for length, old_place, new_place in reversed(links):
        if length == len(ends) - len(chain) - 1:
            chain.append((old_place, new_place))
    return chain[::-1]


def _runs_in_stretch(old: list[str], new: list[str]) -> Iterator[Match]:
    """The shared start and end of two sequences, and the runs between those unless that would take long."""
    head = _common(old, new)
    tail = _common(old[head:][::-1], new[head:][::-1])
    old_middle = old[head : len(old) - tail]
    new_middle = new[head : len(new) - tail]
    yield Match(0, 0, head)
    pairs = len(old_middle) * len(new_middle)
    if 0 < pairs <= _LARGEST_STRETCH:
        matcher = SequenceMatcher(None, old_middle, new_middle, autojunk=pairs > _LARGEST_EXACT_MATCH)
        yield from (Match(head + run.a, head + run.b, run.size) for run in matcher.get_matching_blocks())
    yield Match(len(old) - tail, len(new) - tail, tail)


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
    is_a_header = row.startswith(("--- ", "+++ "))
    style = "strong" if is_a_header else _STYLES.get(row[:1], "")
    return line(Span(row, style), hang=1)
