"""Replace a file beside programs that take no locks, and that append, rename into place, or truncate and then write."""

import os
import re
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import BinaryIO, NoReturn, Protocol

from ct_tui.disk.clock import Clock
from ct_tui.disk.exchange import exchange
from ct_tui.disk.reading import cause_of, grown_by, read_bytes
from ct_tui.disk.saving import patiently, rename, staged, temporary_for
from ct_tui.model.errors import FileError, Reason, because
from ct_tui.writing.settling import MOMENT, SAVE_SECONDS

# Windows cannot rename over a file that anyone holds open, ourselves included.
_CAN_HOLD_OPEN = os.name == "posix"
# A file's last byte, and then appended text that opens with a heading, as in `.\n\n### Next lesson`.
_NEW_HEADING = re.compile(rb"(?s).??\s*\n#{1,3} ")


class Conflict(Exception):
    """The file was not what we planned against. It is left as its other writer made it."""


class Unfinished(FileError):
    """The file was replaced, and then something failed."""


class KeepCopy(Protocol):
    def __call__(self, content: Path | bytes, rescued: bool = False, size: int | None = None) -> None:
        """Keep a whole copy, taking the file away if one is given. A rescued one may be someone's only save."""


def _old_link(target: Path) -> Path:
    return target.with_name(f".{target.name}.ct-tui.old")


def _displaced_link(target: Path) -> Path:
    return target.with_name(f".{target.name}.ct-tui.new")


def _spare_name(target: Path) -> Path:
    return target.with_name(f".{target.name}.ct-tui.out")


def clear_leftovers(target: Path, keep: KeepCopy) -> None:
    """Clear what a crash left beside a file. Each may be someone's only save, so it is kept unless it is the file."""
    temporary = temporary_for(target)
    ours = _displaced_link(target)
    old = _old_link(target)
    # While we exchange, our version has a second name. A temporary file that is not that one is what came out.
    is_unwritten = _is_same_file(temporary, ours)
    came_out = [temporary] if os.path.exists(ours) and not is_unwritten else []
    with suppress(OSError):
        if is_unwritten:
            ours.unlink()
        if not came_out:
            temporary.unlink(missing_ok=True)
    for link in filter(os.path.exists, (*came_out, _spare_name(target), old, ours)):
        if _is_same_file(link, target) or (link != old and _is_same_file(link, old)):
            with suppress(OSError):
                patiently(link.unlink)
        else:
            keep(link, rescued=True)


def _is_same_file(one: Path, other: Path) -> bool:
    try:
        return os.path.samefile(one, other)
    except OSError:
        return False


class Swap:
    """Turns a file from `expected` into `wanted`, where None means no file."""

    def __init__(
        self,
        target: Path,
        expected: bytes | None,
        wanted: bytes | None,
        keep: KeepCopy,
        is_cut_short: Callable[[bytes], bool],
        is_in_use: bool,
        clock: Clock,
        mode: int | None = None,
    ) -> None:
        self._clock = clock
        self._mode = mode
        self._target = target
        self._link = _old_link(target)
        self._keep = keep
        self._is_cut_short = is_cut_short
        self._is_new = expected is None
        self._expected = expected or b""
        self._wanted = wanted
        self._tail = b""  # what was appended meanwhile, and has been taken along
        self._has_link = False
        self._old: BinaryIO | None = None
        self.is_in_use = is_in_use  # someone else has touched the file in the last seconds
        self.written: os.stat_result | None = None
        self.warning: Reason | None = None

    def run(self) -> None:
        """Make the change. Raises Conflict if another program's save came in between."""
        clear_leftovers(self._target, self._keep)
        try:
            with ExitStack() as cleanup:
                temporary = None
                if self._wanted is not None:
                    temporary = cleanup.enter_context(staged(self._target, self._wanted, mode=self._mode))
                    cleanup.callback(self._keep_what_came_out)
                if self._is_new:
                    self._create(temporary)
                    return
                cleanup.callback(self._close_old)
                try:
                    self._has_link = self._link_the_old_file()
                    if not self._has_link:
                        self._keep(self._expected)
                    patiently(lambda: self._replace(temporary))
                except (Conflict, OSError):
                    self._drop_link()  # we replaced nothing, so it holds nothing that we could have lost
                    raise
                self._look_back()
        except OSError as error:
            if isinstance(error, FileNotFoundError) and not self._is_new:
                raise Conflict from error
            raise FileError("cannot-write", path=self._target, cause=cause_of(error)) from error
        finally:
            with suppress(FileError):
                clear_leftovers(self._target, self._keep)

    def _create(self, temporary: Path | None) -> None:
        if temporary is None:
            return
        self.written = temporary.stat()
        try:
            os.link(temporary, self._target)  # unlike a rename, this fails if a file has appeared
        except OSError as error:
            if self._target.exists():
                raise Conflict from error
            rename(temporary, self._target)

    def _replace(self, temporary: Path | None) -> None:
        """Compare the file with what we planned against, and straight after that rename the new one over it."""
        self._close_old()
        old_name = self._link if self._has_link else self._target
        old = old_name.open("rb", buffering=0)
        self._old = old
        tail = self._new_tail(old)
        if tail is None:
            raise Conflict
        if tail and temporary:
            self._append(temporary, tail)
        self.written = temporary.stat() if temporary else None
        opened = os.fstat(old.fileno())
        if not _CAN_HOLD_OPEN:
            self._close_old()
        if not os.path.samestat(opened, os.stat(self._target)):
            raise Conflict
        if temporary is None:
            self._remove(opened)
            return
        if self._has_link and self._exchange(temporary, opened):
            return
        os.replace(temporary, self._target)

    def _exchange(self, temporary: Path, compared: os.stat_result) -> bool:
        """Exchange the new file with the target, so that a save renamed into place a moment ago is caught and put back.

        False if the drive cannot exchange files.
        """
        ours = _displaced_link(self._target)
        spare = _spare_name(self._target)
        try:
            os.link(temporary, ours)
        except OSError:
            return False
        came_out = exchange(temporary, self._target, spare)
        if came_out is None or os.path.samestat(compared, came_out.stat()):
            with suppress(OSError):  # what stays is cleared with the other leftovers
                if came_out:
                    came_out.unlink()
                ours.unlink()
            return came_out is not None
        other_name = spare if came_out == temporary else temporary
        taken_back = exchange(came_out, self._target, other_name)
        if not taken_back:
            rename(came_out, self._target)
        self._clock.sleep(MOMENT)  # our version, too, may have a writer by now
        if taken_back and _is_same_file(taken_back, ours):
            patiently(taken_back.unlink)
        if self._is_ours(ours) and not os.path.exists(temporary):
            patiently(ours.unlink)
        raise Conflict

    def _keep_what_came_out(self) -> None:
        """Keep what an exchange left under the temporary name, before that is given up. It may be an only save."""
        temporary = temporary_for(self._target)
        ours = _displaced_link(self._target)
        is_known = any(_is_same_file(temporary, each) for each in (ours, self._link))
        if os.path.exists(temporary) and os.path.exists(ours) and not is_known:
            self._keep(temporary, rescued=True)
        elif _is_same_file(temporary, ours):
            with suppress(OSError):
                ours.unlink()

    def _remove(self, compared: os.stat_result) -> None:
        """Remove the file by a rename, so that a save renamed into place a moment ago is caught and put back."""
        spare = _spare_name(self._target)
        os.replace(self._target, spare)
        if os.path.samestat(compared, spare.stat()):
            with suppress(OSError):
                spare.unlink()
            return
        if not os.path.exists(self._target):
            rename(spare, self._target)
        raise Conflict

    def _link_the_old_file(self) -> bool:
        """Link the old file, if the drive can.

        On sshfs a link reports another inode, like a save by rename, so we do without.
        """
        if self._make_link(self._link) and _is_same_file(self._link, self._target):
            return True
        self._drop_link()
        return False

    def _make_link(self, link: Path) -> bool:
        """Give the file a second name, by which it can be put back. False on a drive that has no hard links."""
        try:
            os.link(self._target, link)
        except FileNotFoundError:
            raise
        except OSError:
            return False
        return True

    def _new_tail(self, old: BinaryIO) -> bytes | None:
        """What was appended since we last looked, or None if the file changed in a way that we cannot take along."""
        grown = grown_by(old, self._expected)
        if grown is None or not grown.startswith(self._tail):
            return None
        if grown and not self._can_follow(grown):
            return None
        return grown[len(self._tail) :]

    def _can_follow(self, tail: bytes) -> bool:
        """Whether text that was appended to the old file means the same at the end of the new one."""
        if self._wanted is None:
            return False
        if tail.isspace() or all(_NEW_HEADING.match(text[-1:] + tail) for text in (self._expected, self._wanted)):
            return True
        # Text such as `- seen again` goes on with the last entry, which has to be unchanged and still the last.
        last_entry = self._expected[self._expected.rfind(b"\n#") + 1 :]
        return self._wanted.endswith(last_entry)

    def _append(self, path: Path, tail: bytes) -> None:
        with path.open("ab") as file:
            file.write(tail)
        self._tail += tail
        self.is_in_use = True

    def _look_back(self) -> None:
        """Carry over late appends to the old file and keep it as a whole copy, or put it back if it was rewritten."""
        try:
            if self._old is None and self._has_link:
                self._old = self._link.open("rb", buffering=0)
            if self._old and not self._take_late_tails(self._old):
                if self._has_link:
                    self._put_back()
                self._copy_back(self._old)
                return
        except OSError as error:
            cause = because("cannot-write", path=self._target, cause=cause_of(error))
            raise Unfinished("interrupted", cause=cause) from error
        except FileError as error:
            raise Unfinished("interrupted", cause=error.reason) from error
        self._close_old()
        if self._has_link:
            try:
                self._keep(self._link, size=len(self._expected) + len(self._tail))
            except FileError as error:
                # The decision is saved and can be undone, so it stands without its whole copy.
                self._drop_link()
                self.warning = because("no-backup-kept", path=self._target, cause=error.reason)

    def _take_late_tails(self, old: BinaryIO) -> bool:
        """Carry over whatever is still being appended to the old file. False if it has changed in any other way."""
        began = self._clock.monotonic()
        quiet_since = began
        while True:
            is_last_look = not self.is_in_use or self._clock.monotonic() - quiet_since >= MOMENT
            if is_last_look or os.fstat(old.fileno()).st_size != len(self._expected) + len(self._tail):
                tail = self._new_tail(old)
                if tail is None or (self._clock.monotonic() - began > SAVE_SECONDS and tail):
                    return False
                if tail:
                    self._carry_over(tail)
                    quiet_since = self._clock.monotonic()
                elif is_last_look:
                    return True
            self._clock.sleep(0.001)

    def _carry_over(self, tail: bytes) -> None:
        live = read_bytes(self._target) or b""
        if not live.startswith(self._wanted or b"") and tail in live:
            # Its writer has saved the whole file again since, with this text in it.
            self._tail += tail
        else:
            patiently(lambda: self._append(self._target, tail))

    def _is_ours(self, live: Path) -> bool:
        return read_bytes(live) == (None if self._wanted is None else self._wanted + self._tail)

    def _put_back(self) -> NoReturn:
        """Put the old file itself back, never a copy of its bytes: its writer may not have finished."""
        self._close_old()
        displaced = _displaced_link(self._target)
        with suppress(FileNotFoundError):
            self._make_link(displaced)
        rename(self._link, self._target)
        self._clock.sleep(MOMENT)  # our version, too, may have a writer by now
        if displaced.exists() and self._is_ours(displaced):
            patiently(displaced.unlink)
        raise Conflict

    def _copy_back(self, old: BinaryIO) -> None:
        """Put the old file's bytes back once their writer has finished, on a drive where it could not be linked."""
        deadline = self._clock.monotonic() + SAVE_SECONDS
        data = None
        while self._clock.monotonic() < deadline:
            old.seek(0)
            previous = data
            data = old.read()
            if data == previous and not self._is_cut_short(data):
                if not self._is_ours(self._target):
                    live = read_bytes(self._target)
                    if live:
                        self._keep(live, rescued=True)
                with staged(self._target, data) as temporary:
                    rename(temporary, self._target)
                raise Conflict
            self._clock.sleep(MOMENT)
        if data:
            self._keep(data, rescued=True)
        self.warning = because("save-not-taken", path=self._target)

    def _drop_link(self) -> None:
        self._close_old()
        with suppress(OSError):
            patiently(self._link.unlink)

    def _close_old(self) -> None:
        if self._old:
            self._old.close()
            self._old = None
