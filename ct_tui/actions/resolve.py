"""Mend the conflicts that git has left in our files, and name those that are left."""

from dataclasses import dataclass
from pathlib import Path

from ct_tui.actions.context import Context
from ct_tui.markdown.marked_block import BEGIN, END
from ct_tui.markdown.scan import BOM, conflict_notices, scan
from ct_tui.merging.mending import Mender
from ct_tui.merging.merge import Conflict
from ct_tui.model.changes import MERGED, Edit
from ct_tui.model.errors import Reason, because
from ct_tui.model.plans import Plan
from ct_tui.rules.rules_files import LocalRules


@dataclass(frozen=True)
class Resolve:
    def plan(self, context: Context) -> Plan:
        state = context.files.merge_state()
        edits: list[Edit] = []
        left: list[Reason] = []
        to_stage: list[Path] = []
        persons_own = list(state.others)
        for file in state.ours:
            mender = Mender(file, context.files.other_version, context.files.merge_lines)
            text, conflicts = mender.mended()
            if text != file.text:
                is_emptied = not text.strip(f"{BOM} \t\r\n")
                edits.append(Edit(file.path, "file", file.text, None if is_emptied else text, section=MERGED))
            if conflicts:
                left += [_left(file.path, conflict) for conflict in conflicts]
            elif mender.has_markers(text):
                persons_own.append(file.path)
            else:
                to_stage.append(file.path)
        left += _without_an_ancestor(context, {file.path for file in state.ours})
        named = {*persons_own, *to_stage, *(each.values["path"] for each in left)}
        persons_own += [each.path for each in context.files.conflicts_in_rules() if each.path not in named]

        outcomes = [because("merge-mended", path=edit.path) for edit in edits]
        outcomes += left
        if not outcomes:
            outcomes.append(because("nothing-to-resolve"))
        if persons_own:
            outcomes.append(because("conflicts-not-ours", paths=persons_own))
        if to_stage:
            outcomes.append(because("stage-next", paths=to_stage))
        return Plan(tuple(outcomes), tuple(edits), needs_consent=bool(edits))


def _left(path: Path, conflict: Conflict) -> Reason:
    return because("conflict-left", path=path, line=conflict.line, why=conflict.reason)


def _without_an_ancestor(context: Context, unmerged: set[Path]) -> list[Reason]:
    """An outcome for each file that has markers, though git does not list it as unmerged."""
    notices = list(context.snapshot.notices)
    for file in context.files.rules_files():
        outline = scan(file.text)
        if isinstance(file, LocalRules) or _reach_our_block(file.text, outline.conflicts):
            notices += conflict_notices(file.path, file.text, outline)
    outcomes = []
    for notice in notices:
        if notice.reason.code != "merge-conflict":
            continue
        if not any(context.files.is_one_file(notice.path, path) for path in unmerged):
            outcomes.append(_left(notice.path, Conflict(notice.line or 1, because("markers-committed"))))
    return outcomes


def _reach_our_block(text: str, markers: list[int]) -> bool:
    """Whether a conflict lies in our block or around a part of it. The markers open and close in turn."""
    begin = text.find(BEGIN)
    end = text.rfind(END)
    conflicts = zip(markers[::2], [*markers[1::2], len(text)], strict=False)
    return begin >= 0 and any(opening < end and closing > begin for opening, closing in conflicts)
