"""What has gone from the files: in one sentence for the red line, and as a list of titles."""

from collections.abc import Iterator, Mapping, Sequence

from ct_tui.messages import Translator
from ct_tui.model.entry import Entry
from ct_tui.model.history import Commit
from ct_tui.model.losses import Losses
from ct_tui.present.entries import title
from ct_tui.present.layout import shorten
from ct_tui.present.lines import Line, Span, line, muted, strong

Erasers = Mapping[str, Commit]  # by ref, the commit that erased a lesson, where git can name one

_WIDEST_SUBJECT = 50


def erased_sentence(erased: Sequence[Entry], erasers: Erasers, tr: Translator) -> str:
    """How many confirmed lessons were erased, and the latest commit that erased any."""
    commits = [erasers[lesson.ref] for lesson in erased if lesson.ref in erasers]
    if not commits:
        return tr("erased", n=len(erased))
    latest = max(commits, key=lambda commit: commit.time)
    its_share = commits.count(latest)
    code = "erased-by" if its_share == len(erased) else "erased-partly-by"
    subject = shorten(latest.subject, _WIDEST_SUBJECT)
    return tr(code, n=len(erased), share=its_share, commit=latest.short_name, subject=subject)


def erased_lines(erased: Sequence[Entry], erasers: Erasers, tr: Translator) -> Iterator[Line]:
    """The erased lessons by title, under their file and the commit that erased them."""
    groups: dict[tuple[str, Commit | None], list[Entry]] = {}
    for lesson in sorted(erased, key=lambda lesson: (lesson.path, lesson.place.line)):
        home = lesson.path.parent if lesson.is_whole_file else lesson.path
        groups.setdefault((tr.value(home), erasers.get(lesson.ref)), []).append(lesson)
    for (place, commit), lessons in groups.items():
        by = [Span(f"  {commit.short_name} ", "ref"), muted(commit.subject)] if commit else []
        yield line(strong(place), *by, hang=4)
        for lesson in lessons:
            yield line(muted("  · "), title(lesson, tr), hang=4)


def loss_sentence(losses: Losses, tr: Translator) -> str:
    """What else another program took away. Empty if it took nothing."""
    notices = losses.notices
    if not notices:
        return ""
    if len(notices) == 1 and not losses.texts:
        return tr.reason(notices[0].reason)
    paths = list(dict.fromkeys(notice.path for notice in notices))
    return tr("lost-from", n=len(losses.texts) + len(losses.overwritten), paths=paths)


def loss_lines(losses: Losses, tr: Translator) -> Iterator[Line]:
    """Each lost text and overwritten decision by title, under its file and what happened to it."""
    for notice in losses.notices:
        cause = notice.reason.code
        titles = [lost.title for lost in losses.texts if (lost.path, lost.cause) == (notice.path, cause)]
        if not titles:
            titles = [title(entry, tr) for entry in losses.overwritten if entry.path == notice.path]
        yield line(strong(tr.value(notice.path)), muted(f"  {tr(f'cause-{cause}')}"), hang=4)
        for each in titles:
            yield line(muted("  · "), each, hang=4)
