"""Notice what another program took from a file that we write, and keep it in sight until it is settled."""

import os
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple
from weakref import ref

from ct_tui.disk import git
from ct_tui.disk.branches import OtherBranches
from ct_tui.disk.saving import locked
from ct_tui.markdown.locating import first_line
from ct_tui.markdown.splicing import TOP
from ct_tui.model.changes import Edit, WholeCopy
from ct_tui.model.entry import Entry
from ct_tui.model.errors import FileError
from ct_tui.model.losses import WHOLE_FILE_CAUSES, LossCause, Losses, LostText
from ct_tui.model.snapshot import Document, Snapshot, has_markers, is_blank
from ct_tui.rules.changed import ReviewedTexts, overwritten
from ct_tui.writing import lost_text
from ct_tui.writing.backups import BackupFolder
from ct_tui.writing.last_writes import Addition, LastWrite, LastWrites, OpenLosses
from ct_tui.writing.lost_text import known_by
from ct_tui.writing.project_reader import ProjectReader
from ct_tui.writing.reviewed import ReviewedTextStore
from ct_tui.writing.settling import Ending, stamp_of
from ct_tui.writing.undo_log import undo_log_folder

# A save from an old read comes soon after our write. What goes much later was taken out on purpose.
_WATCHED_SECONDS = 7 * 24 * 3600


class _Discovery(NamedTuple):
    """What one file has lost since it was last looked at."""

    path: Path
    texts: list[LostText]
    whole: Document | None  # the version that it shrank from, to keep as a whole copy
    examined: list[WholeCopy]


class LossWatch:
    """Finds, records and settles the losses of one project's files."""

    def __init__(self, project_reader: ProjectReader, reviewed: ReviewedTextStore, state: Path) -> None:
        self._project_reader = project_reader
        self._reviewed = reviewed
        self._state = state
        self._clock = project_reader.clock
        self._open = OpenLosses(state)
        self.last_writes = LastWrites(state, project_reader.roots)
        self.copies = BackupFolder(state, self._open.copies_needed)
        self._parse = lru_cache(maxsize=4)(project_reader.parse_other_version)
        self._branches = OtherBranches(project_reader.parse_other_version)
        self._last_overwritten: tuple[ref[Snapshot], ReviewedTexts, list[Entry]] | None = None
        project_reader.saves.recall = self.last_writes.recall

    def look(self, snapshot: Snapshot, records: bool = True) -> Losses:
        """The losses as they stand. Any new one is recorded if `records`. Not for a caller that holds our lock."""
        self._branches.forget()
        found = [each for each in self._discover(self._watched(snapshot)) if not self._branches.is_switching(each.path)]
        # Under the lock, since another ct-tui may be between its write and its record of that write.
        with suppress(FileError):
            if found and records:
                with locked(self._state):
                    self.record_new([discovery.path for discovery in found])
                found = []
        unrecorded = [lost for discovery in found for lost in discovery.texts]
        known = self.outstanding(snapshot)
        texts = tuple(lost for lost in _merged(known.texts, unrecorded) if not self._branches.is_switching(lost.path))
        entries = tuple(entry for entry in known.overwritten if not self._branches.is_switching(entry.path))
        return Losses(texts, entries)

    def outstanding(self, snapshot: Snapshot) -> Losses:
        """The recorded losses that are still missing, and the decisions that were overwritten."""
        texts = self._missing(self._open.of(self._watched(snapshot)), snapshot)
        # Markers may stand in the middle of a text. What is really missing shows again once they are gone.
        texts = [lost for lost in texts if not has_markers(self._project_reader.verbatim(lost.path))]
        return Losses(tuple(texts), tuple(self._overwritten(snapshot, self.reviewed_here(snapshot))))

    def reviewed_here(self, snapshot: Snapshot) -> ReviewedTexts:
        """The texts as last reviewed, without the decisions that were made on another branch."""
        reviewed = self._reviewed.load()
        if suspects := self._overwritten(snapshot, reviewed):
            self._branches.forget()
            elsewhere = {(entry.layer, entry.key) for entry in suspects if self._was_decided_elsewhere(entry, reviewed)}
            reviewed = {
                layer: {key: mark for key, mark in texts.items() if (layer, key) not in elsewhere}
                for layer, texts in reviewed.items()
            }
        return reviewed

    def _overwritten(self, snapshot: Snapshot, reviewed: ReviewedTexts) -> list[Entry]:
        """The entries whose decisions were overwritten. The answer is kept, since one decision asks many times."""
        if self._last_overwritten:
            last_snapshot, last_reviewed, entries = self._last_overwritten
            if last_snapshot() is snapshot and all(last_reviewed[layer] is reviewed[layer] for layer in reviewed):
                return entries
        entries = overwritten(snapshot, reviewed)
        self._last_overwritten = (ref(snapshot), reviewed, entries)
        return entries

    def branch_with(self, edits: Iterable[Edit]) -> str | None:
        """Another branch that has one of these edits, where the files here do not."""
        self._branches.forget()
        for edit in edits:
            if lost_text.shows(self._project_reader.verbatim(edit.path), edit):
                continue
            if branch := self._branches.holding(edit.path, partial(lost_text.shows, edit=edit)):
                return branch
        return None

    def record_new(self, paths: Collection[Path] | None = None) -> bool:
        """Record new losses, before a write of ours replaces what they are known by. The caller holds our lock."""
        self._branches.forget()
        if paths is None:
            paths = self._watched(self._project_reader.last_snapshot())
        found = list(self._discover(paths))
        for discovery in found:
            self._record(discovery)
        return any(discovery.texts for discovery in found)

    def mended_in(self, path: Path, document: Document | None) -> list[LostText]:
        """The recorded losses that this version of the file has again."""
        return [lost for lost in self._open.of([path]) if lost_text.is_in(document, lost)]

    def wrote(
        self, path: Path, edits: Sequence[Edit], document: Document | None, data: bytes | None, last: LastWrite
    ) -> None:
        """Record how we left a file: `last`, now watching what these edits added and no longer what they took out."""
        now = self._clock.time()
        additions = _additions_after(last.additions, edits, document, now)
        entries = len(document.entries) if document else 0
        self.last_writes.put(path, last._replace(entries=entries, additions=additions, written_at=now))
        self.last_writes.put_contents(path, data)

    def settle(self, settled: Sequence[LostText], reopened: Sequence[LostText], edits: Sequence[Edit]) -> None:
        """Close the losses that a finished operation mended or accepted, and open those that it brought back."""
        for path in dict.fromkeys(lost.path for lost in (*settled, *reopened)):
            left = [lost for lost in self._open.of([path]) if lost not in settled]
            self._open.put(path, _merged(left, [lost for lost in reopened if lost.path == path]))
            if last := self.last_writes.get(path):
                # An addition that is back goes on being watched, and one whose loss was accepted does not.
                written = self._parse_contents(path) if any(edit.path == path for edit in edits) else None
                headings = {first_line(lost.text) for lost in settled}
                watched = (
                    addition
                    for addition in last.additions
                    if first_line(addition.text) not in headings or lost_text.is_in(written, _as_lost(path, addition))
                )
                self.last_writes.put(path, last._replace(additions=tuple(watched)))

    def undone_by(self, edits: Sequence[Edit]) -> list[LostText]:
        """The recorded losses of text that these edits would take out anyway."""
        paths = dict.fromkeys(edit.path for edit in edits)
        return [lost for lost in self._open.of(paths) if lost_text.taken_out_by(edits, lost)]

    def text_of_copy(self, lost: LostText) -> str | None:
        """The text of the whole copy that holds this loss, if that copy is still there."""
        for copy in self.copies.of([lost.path]):
            if copy.number == lost.copy:
                data = self.copies.read(copy)
                return data.decode(errors="replace") if data else None
        return None

    def _watched(self, snapshot: Snapshot) -> list[Path]:
        roots = self._project_reader.roots
        fixed = (roots.learnings, roots.retired, roots.local_rules, roots.registry)
        marked = (path for path, document in snapshot.documents.items() if not document.profile.keeps_records)
        return list(dict.fromkeys([*fixed, *self.last_writes.paths(), *marked, *self._project_reader.shrunk]))

    def _was_decided_elsewhere(self, entry: Entry, reviewed: ReviewedTexts) -> bool:
        decision = Edit(entry.path, "entry", entry.text, reviewed[entry.layer][entry.key].text)
        roots = self._project_reader.roots
        lesson_files = (roots.learnings, roots.retired)
        homes = lesson_files if entry.path in lesson_files else (entry.path,)
        return any(self._branches.holding(path, partial(lost_text.shows, edit=decision)) for path in homes)

    def _missing(self, texts: Iterable[LostText], snapshot: Snapshot) -> list[LostText]:
        """The texts that are neither in their file, nor moved to another, nor at home on another branch."""
        missing = []
        documents: dict[Path, Document | None] = dict(snapshot.documents)
        moved: dict[Path, Path | None] = {}
        for lost in texts:
            if lost.path == self._project_reader.roots.stories and not _is_a_wanted_story(lost, snapshot):
                continue
            if lost.path not in documents:
                documents[lost.path] = self._project_reader.verbatim(lost.path)
            document = documents[lost.path]
            if lost_text.is_in(document, lost) or lost_text.is_among(lost, snapshot.with_id(lost.entry_id)):
                continue
            if document is None:
                if lost.path not in moved:
                    moved[lost.path] = git.moved_to(lost.path, self._project_reader.roots.project)
                if moved[lost.path] or _stands_in_another_store(lost, snapshot):
                    continue
            if not self._branches.holding(lost.path, partial(lost_text.is_in, lost=lost)):
                missing.append(lost)
        return missing

    def _discover(self, paths: Collection[Path]) -> Iterator[_Discovery]:
        """What each of these files has lost since it was last looked at. Nothing is recorded yet."""
        copies = [copy for copy in self.copies.of(paths) if copy.rescued or copy.size != copy.size_when_kept]
        for path in paths:
            last = self.last_writes.get(path) or LastWrite()
            unexamined = [
                copy
                for copy in copies
                if copy.path == path and (copy.size != copy.size_when_kept or copy.number > last.copies_examined)
            ]
            # A file that cannot be read has a notice of its own.
            with suppress(FileError):
                if unexamined or self._was_changed_by_another(path, last):
                    discovery = self._examine(path, last, unexamined)
                    if discovery:
                        yield discovery

    def _was_changed_by_another(self, path: Path, last: LastWrite) -> bool:
        try:
            stamp = stamp_of(os.stat(path))
        except OSError:
            stamp = None
        if last.stamp and stamp == last.stamp:
            self._project_reader.shrunk.pop(path, None)  # by another ct-tui, as when it archives
        return path in self._project_reader.shrunk or bool(last.stamp and stamp != last.stamp)

    def _examine(self, path: Path, last: LastWrite, copies: list[WholeCopy]) -> _Discovery | None:
        """Compare a file with its last whole version, our additions and its copies. None if nothing needs recording."""
        document = self._project_reader.document(path)
        if self._project_reader.is_being_saved(path) or has_markers(document):
            return None
        snapshot = self._project_reader.snapshot()
        now = self._clock.time()
        whole = self._version_lost(path, last, document, now)
        cause = LossCause.FILE_GONE if is_blank(document) else LossCause.FILE_SHRANK
        from_whole: list[LostText] = []
        if whole:
            parts = (part._replace(cause=cause) for part in lost_text.parts_of(whole))
            from_whole = self._missing(parts, snapshot)
        ours = [_as_lost(path, each) for each in last.additions if now - each.added_at < _WATCHED_SECONDS]
        late = [lost for copy in copies for lost in self._only_in(copy, now)]
        texts = _merged(from_whole, self._missing([*ours, *late], snapshot))
        if from_whole:
            return _Discovery(path, texts, whole=whole, examined=copies)
        if not self._branches.is_switching(path):
            self._project_reader.shrunk.pop(path, None)
        discovery = _Discovery(path, texts, whole=None, examined=copies)
        if document is None and last.ending.size:
            # The file is at home on another branch, so no decision here need wait for it to be saved.
            return discovery
        known = self._open.of([path])
        is_new = _merged(known, texts) != known
        return discovery if is_new or copies else None

    def _version_lost(self, path: Path, last: LastWrite, document: Document | None, now: float) -> Document | None:
        """The last whole version of a file that has gone, or has lost most of its entries."""
        if shown := self._project_reader.shrunk.get(path):
            return shown  # the dashboard saw it after our last write
        has_gone = is_blank(document) and now - last.written_at < _WATCHED_SECONDS
        if not has_gone and not lost_text.lost_most(last.entries, len(document.entries) if document else 0):
            return None
        if whole := self._parse_contents(path):
            is_one_lesson = whole.profile.is_tidied_by_its_agent and any(entry.is_whole_file for entry in whole.entries)
            return None if is_one_lesson else whole
        # An earlier release kept no contents, only the copy from before its write.
        copies = self.copies.of([path])
        if not last.entries:
            return None
        for copy in copies:
            if copy.size > len(self._project_reader.reading(path).data or b""):
                return self._parse_copy(copy)
        return None

    def _parse_contents(self, path: Path) -> Document | None:
        data = self.last_writes.contents(path)
        return self._parse(path, data.decode(errors="replace")) if data else None

    def _parse_copy(self, copy: WholeCopy) -> Document:
        return self._parse(copy.path, (self.copies.read(copy) or b"").decode(errors="replace"))

    def _only_in(self, copy: WholeCopy, now: float) -> list[LostText]:
        """What someone may have written to the old file after we had replaced it."""
        document = self._parse_copy(copy)
        if copy.size > copy.size_when_kept:
            seen = len(document.text.encode()[: copy.size_when_kept].decode(errors="ignore"))
            texts = lost_text.appended_to(document, seen)
        elif now - copy.time.timestamp() < _WATCHED_SECONDS:
            texts = lost_text.parts_of(document)
            # A version that stops in mid-line was caught half written, and its last part means nothing.
            if not document.text.endswith("\n"):
                texts = texts[:-1]
        else:
            return []
        edits = self._own_edits()
        late = (lost._replace(cause=LossCause.LATE_WRITE, copy=copy.number) for lost in texts)
        return [lost for lost in late if not lost_text.taken_out_by(edits, lost)]

    def _own_edits(self) -> list[Edit]:
        from ct_tui.writing.undo_log import UndoLog

        journal = UndoLog(undo_log_folder(self._state, self._project_reader.roots))
        operations = (*journal.finished().operations, *journal.pending().operations)
        return [edit for operation in operations for edit in operation.edits]

    def _record(self, found: _Discovery) -> None:
        """Store one file's new losses, with a whole copy of the version that it shrank from."""
        path = found.path
        texts = found.texts
        document = self._project_reader.document(path)
        last = self.last_writes.get(path) or LastWrite()
        numbers = [copy.number for copy in found.examined]
        if found.whole:
            numbers.append(self.copies.keep(path, found.whole.text.encode(), self._clock.now(), rescued=True))
            texts = [lost._replace(copy=numbers[-1]) if lost.cause in WHOLE_FILE_CAUSES else lost for lost in texts]
        self._open.put(path, _merged(self._open.of([path]), texts))
        # Only now that the loss is safely on record may we forget what it was known by.
        if found.whole:
            self._project_reader.shrunk.pop(path, None)
            self.last_writes.put_contents(path, document.text.encode() if document else None)
            last = last._replace(entries=len(document.entries) if document else 0, written_at=0)
        for copy in found.examined:
            self.copies.mark_as_rescued(copy)
        last = last._replace(copies_examined=max([last.copies_examined, *numbers]))
        if not document:
            last = last._replace(ending=Ending())
        self.last_writes.put(path, last)


def _stands_in_another_store(lost: LostText, snapshot: Snapshot) -> bool:
    """A lesson's id is made from its file's name, so only its text shows that a journal was moved."""
    stores = (document for document in snapshot.documents.values() if document.profile.is_tidied_by_its_agent)
    return any(lost.text in document.text for document in stores)


def _merged(known: Sequence[LostText], more: Iterable[LostText]) -> list[LostText]:
    """Each lost text once, with those of one file and cause together."""
    merged = list(known)
    for lost in more:
        if not any(lost_text.is_same_text(lost, each) for each in merged):
            merged.append(lost)
    return sorted(merged, key=lambda lost: (lost.path, list(LossCause).index(lost.cause)))


def _is_a_wanted_story(lost: LostText, snapshot: Snapshot) -> bool:
    """Whether a lesson lacks this story. One that a teammate has put back into its lesson is no loss."""
    heading = first_line(lost.text)
    return any(entry.lacks_its_story and heading.endswith(entry.story_digest) for entry in snapshot.entries)


def _as_lost(path: Path, addition: Addition) -> LostText:
    return LostText(path, addition.text, addition.entry_id, addition.section)


def _additions_after(
    additions: tuple[Addition, ...], edits: Sequence[Edit], document: Document | None, now: float
) -> tuple[Addition, ...]:
    """What we have put in a file lately, once these edits are made."""
    if document is None or document.profile.is_tidied_by_its_agent:
        return ()
    kept = {known_by(each.text, each.section): each for each in additions if now - each.added_at < _WATCHED_SECONDS}
    for edit in edits:
        earlier = kept.pop(known_by(edit.before, edit.section), None)
        if edit.unit == "file":
            kept.clear()
        elif edit.after and (earlier or edit.before is None):
            added_at = earlier.added_at if earlier else now
            if entries := document.by_text.get(edit.after):
                entry = entries[0]
                kept[first_line(entry.text)] = Addition(entry.id, entry.text, entry.place.section, added_at)
            elif not document.entries and edit.section != TOP:  # the archive's note is only as true as the archive
                kept[known_by(edit.after, edit.section)] = Addition("", edit.after, edit.section, added_at)
    return tuple(kept.values())
