"""Mend one file that git has left in conflict: work out its three sides, and merge them."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from ct_tui.markdown.marked_block import find_block
from ct_tui.markdown.scan import BOM
from ct_tui.merging.markers import Hunk, both_sides, find_hunks, line_at
from ct_tui.merging.merge import Conflict, Merged, MergeLines, Sides, merge_file
from ct_tui.model.errors import CtError, because
from ct_tui.model.snapshot import Document
from ct_tui.model.unmerged import UnmergedFile

_OUR_LABEL = "ours"  # on the markers that `resolve` leaves


class Mender:
    """Mends one file. Its texts have no BOM, and those from git have the file's own line endings."""

    def __init__(self, file: UnmergedFile, parse: Callable[[Path, str], Document], merge_lines: MergeLines) -> None:
        self._file = file
        self._parse = partial(parse, file.path)
        self._merge_lines = merge_lines
        self._text = file.text.removeprefix(BOM)
        self._committed = Sides(*(self._as_checked_out(stage or "") for stage in file.stages))

    def mended(self) -> Merged:
        """The file's new text, and what is left for the person. A file that cannot be merged keeps its text."""
        file = self._file
        if file.problem:
            return Merged(file.text, (Conflict(1, file.problem),))
        try:
            merged = self._merged()
        except CtError as error:
            first_marker = max(file.text.find("<<<<<<<"), 0)
            line = error.reason.values.get("line") or line_at(file.text, first_marker)
            return Merged(file.text, (Conflict(line, error.reason),))
        if merged is None:
            return Merged(file.text, ())
        bom = BOM if BOM in file.text else ""  # in a conflict at the first line, it follows the marker
        return merged._replace(text=bom + merged.text)

    def has_work(self) -> bool:
        """Whether there is anything to change or to leave for the person. This seldom needs a merge."""
        try:
            if not self._file.only_our_block and self._hunks(self._text):
                return True
        except CtError:
            return True
        merged = self.mended()
        return bool(merged.conflicts) or merged.text != self._file.text

    def has_markers(self, text: str) -> bool:
        """Whether this version of the file has markers that neither side's own text has."""
        try:
            return bool(self._hunks(text))
        except CtError:
            return True

    def _merged(self) -> Merged | None:
        """The merged text, or None if the file is to be left alone."""
        hunks = self._hunks(self._text)
        if not hunks:
            return self._merged_with_a_deletion()
        marked = Sides(self._committed.base, *(side.removeprefix(BOM) for side in both_sides(self._text, hunks)))
        if self._file.only_our_block and self._block_in(marked.ours) == self._block_in(marked.theirs):
            return None
        return self._as_left_earlier(hunks) or self._merge(self._with_hand_edits(marked))

    def _merged_with_a_deletion(self) -> Merged | None:
        """git leaves no markers where one side deleted the file, but only the other side's text."""
        stages = self._file.stages
        is_deleted = stages.base is not None and None in (stages.ours, stages.theirs)
        kept = self._committed.ours or self._committed.theirs
        if not is_deleted or self._text != kept:
            return None
        if self._file.only_our_block and not self._block_in(kept):
            return None
        if any(entry.is_whole_file for entry in self._parse(kept).entries):
            return Merged(self._text, (Conflict(1, because("deleted-and-edited")),))
        return self._merge(self._committed)

    def _as_left_earlier(self, hunks: Sequence[Hunk]) -> Merged | None:
        """The file as it is, if its conflicts are those that `resolve` left. A second merge would add counts again."""
        if self._file.only_our_block or any(hunk.label != _OUR_LABEL for hunk in hunks):
            return None
        first = self._merge(self._committed)
        reasons = {each.line: each.reason for each in first.conflicts}
        left = {hunk.sides: reasons.get(line_at(first.text, hunk.start)) for hunk in self._hunks(first.text)}
        # `git checkout --merge` writes the same labels.
        only_gits = {hunk.sides for hunk in self._hunks(self._merge_lines(self._committed))} - left.keys()
        if not left or any(hunk.sides in only_gits for hunk in hunks):
            return None
        edited_since = because("conflict-in-words", name=self._file.path.name)
        conflicts = (Conflict(line_at(self._text, hunk.start), left.get(hunk.sides) or edited_since) for hunk in hunks)
        return Merged(self._text, tuple(conflicts))

    def _with_hand_edits(self, marked: Sides) -> Sides:
        """Each side as it was committed, with what the person has changed in the file since.

        A side that is read from the markers also has the other's changes that git could merge, so a count that one
        side raised would seem raised by both. It serves only where a hand edit cannot be carried over.
        """
        committed = self._committed
        from_git = self._merge_lines(committed)
        try:
            git_ours, git_theirs = both_sides(from_git, self._hunks(from_git))
        except CtError:
            return marked
        ours = self._merge_lines(Sides(git_ours, committed.ours, marked.ours))
        theirs = self._merge_lines(Sides(git_theirs, committed.theirs, marked.theirs))
        if self.has_markers(ours) or self.has_markers(theirs):
            return marked
        return Sides(committed.base, ours, theirs)

    def _merge(self, sides: Sides) -> Merged:
        """The merged text, and the conflicts that are left apart from the person's own around our block."""
        text, conflicts = merge_file(sides, self._parse, self._merge_lines)
        return Merged(text, tuple(each for each in conflicts if each.reason.code != "conflict-outside-block"))

    def _block_in(self, text: str) -> str:
        block = find_block(self._file.path, text)
        return text[block.start : block.end] if block else ""

    def _hunks(self, text: str) -> list[Hunk]:
        return find_hunks(text, (self._committed.ours, self._committed.theirs))

    def _as_checked_out(self, stage: str) -> str:
        """A version from git, with the file's line endings if all of those are alike, as under `core.autocrlf`."""
        stage = stage.removeprefix(BOM)
        crlf_count = self._text.count("\r\n")
        if crlf_count == 0:
            return stage.replace("\r\n", "\n")
        if crlf_count == self._text.count("\n"):
            return stage.replace("\r\n", "\n").replace("\n", "\r\n")
        return stage
