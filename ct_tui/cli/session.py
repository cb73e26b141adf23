"""The open project, language and settings that a command runs with, and the warnings that commands share."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from ct_tui.cli import output
from ct_tui.desktop.settings import Settings
from ct_tui.messages import Translator
from ct_tui.model.entry import Entry, Event
from ct_tui.model.errors import CtError, FileError, UsageError
from ct_tui.model.snapshot import Notice, Snapshot
from ct_tui.present.notices import notice_text
from ct_tui.workspace.facade import Workspace

if TYPE_CHECKING:
    from ct_tui.workspace.analysis import Analysis
    from ct_tui.workspace.everywhere import LearnedIn
    from ct_tui.workspace.known_projects import Visited


_MOST_NOTICES = 10
_PAIRING = (Event.MERGED_FROM, Event.MERGED_INTO, Event.SUPERSEDED_BY)
_HOW_TO = {
    "word": "`ct-tui confirm REF --text TEXT`",
    "new": "`ct-tui observe`",
    "ask": "`ct-tui question add`",
    "decide": "`ct-tui question decide`",
    "history": "`ct-tui log`",
    "add-project": "`ct-tui projects add`",
    "to-global": "`ct-tui promote --to global`",
    "apply": "`ct-tui evolve --apply`",
    "compare": "`ct-tui merge`, `supersede`, `distinct`",
    "write-missing": "`ct-tui observe --id`",
    "finish": "`ct-tui review --finish`",
    "publish": "`ct-tui promote --to agents`",
    "publish-for-all": "`ct-tui share`",
    "anyway": "--yes",
    **{flag: f"--{flag}" for flag in ("to", "into", "override", "name", "text", "prefix", "checked", "with-copies")},
}


def how_to(action: str) -> str:
    return _HOW_TO.get(action, f"`ct-tui {action}`")


ENGLISH = Translator("en", how_to)


class Session(NamedTuple):
    workspace: Workspace
    tr: Translator
    settings: Settings
    json: bool

    def snapshot(self, with_commits: bool = True) -> Snapshot:
        """Read the project, and print its notices on stderr, so that no file is passed over in silence."""
        snapshot = self.workspace.snapshot()
        if with_commits:
            snapshot = self.workspace.with_commits(snapshot)
        rows = [notice_text(notice, self.tr) for notice in snapshot.notices[:_MOST_NOTICES]]
        if len(snapshot.notices) > _MOST_NOTICES:
            rows.append(self.tr("cut-short", n=len(snapshot.notices) - _MOST_NOTICES))
        if rows:
            output.warn(*rows)
        return snapshot

    def warn_if_passed_over(self, visited: "Visited") -> list[Notice]:
        """Name another project, or those files of it, that could not be read."""
        if visited.problem:
            unread = [Notice(visited.problem, visited.project.folder)]
        elif visited.snapshot:
            unread = [each for each in visited.snapshot.notices if each.unreadable]
        else:
            unread = []
        for notice in unread:
            output.warn(self.tr("about-entry", ref=visited.project.name, what=notice.reason))
        return unread

    def elsewhere(self, entry: Entry) -> "list[LearnedIn]":
        """An entry's lesson as the other known projects learned it. Calling this reads those projects."""
        from ct_tui.workspace.everywhere import Everywhere

        others = Everywhere(self.workspace).lessons_apart_from(self.workspace)
        return others.of(entry) if others else []

    def analysis(self) -> "Analysis":
        return self.workspace.analysis(self.snapshot())

    def entries(self, *refs: str) -> tuple[Entry, ...]:
        """Find the entries that a decision names, after waiting for any file that is in the middle of being saved."""
        if not refs:
            return ()
        snapshot = self.workspace.settled()
        if self.reach(refs, snapshot):
            snapshot = self.workspace.settled()
        return tuple(self.resolve(snapshot, ref) for ref in refs)

    def reach(self, refs: Sequence[str], snapshot: Snapshot) -> bool:
        """Read the other stores too if one of these entries is not CT's, or was merged with one that is not."""
        try:
            partners: list[str] = []
            for ref in refs:
                partners += [line.subject for line in snapshot.resolve(ref).reviews_of(*_PAIRING)]
            is_needed = not all(snapshot.with_id(name.partition("#")[0]) or " / " in name for name in partners)
        except UsageError:
            is_needed = True
        if is_needed:
            self.workspace.choose_stores(every_store=True)
        return is_needed

    def resolve(self, snapshot: Snapshot, ref: str) -> Entry:
        try:
            return snapshot.resolve(ref)
        except UsageError as error:
            raise _explained(error, snapshot) from None


def _explained(error: UsageError, snapshot: Snapshot) -> CtError:
    """The error to give for a ref that names nothing. An unknown id may be in a file that could not be read."""
    unread = next((notice.reason for notice in snapshot.notices if notice.unreadable), None)
    if unread and error.reason.code == "unknown-ref":
        return FileError(unread.code, **unread.values)
    return error


def exit_code(snapshot: Snapshot) -> int:
    """The exit code of a command that lists everything.

    3 if a file could not be read, since the list is then incomplete.
    """
    return FileError.exit_code if any(notice.unreadable for notice in snapshot.notices) else 0


def notices_json(notices: list[Notice]) -> list[dict[str, object]]:
    return [
        {"code": notice.reason.code, "path": notice.path, "line": notice.line, "message": ENGLISH.reason(notice.reason)}
        for notice in notices
    ]


def warn_of_lost_work(session: Session, snapshot: Snapshot) -> list[Notice]:
    """Warn of an interrupted write, damaged state and losses. Returns the losses, for a command's JSON."""
    if session.workspace.was_interrupted():
        output.warn(session.tr("was-interrupted"))
    for path in session.workspace.damaged_state():
        output.warn(session.tr("reviewed-damaged", path=path))
    return warn_of_losses(session, snapshot)


def warn_of_losses(session: Session, snapshot: Snapshot) -> list[Notice]:
    notices = session.workspace.losses(snapshot).notices
    for notice in notices:
        output.warn(f"{session.tr.reason(notice.reason)} {session.tr('loss-remedies', code=notice.reason.code)}")
    return notices
