"""Keep a memory's index in step with its folder, and within what its agent loads."""

from dataclasses import dataclass
from datetime import date

from ct_tui.actions.context import Context
from ct_tui.actions.mask_records import MaskRecords
from ct_tui.actions.retire import Sleep
from ct_tui.actions.store_text import index_line, may_list, unlisting
from ct_tui.analysis.store_health import cut_off, dead_lines, every_index, indexes, memories_of, unindexed
from ct_tui.model.changes import Edit
from ct_tui.model.entry import Entry, rank
from ct_tui.model.errors import Refused, because
from ct_tui.model.plans import Inquiry, Option, Plan
from ct_tui.stores.agents.grammar.documents import MemoryIndex

_MOST_OFFERED = 9


@dataclass(frozen=True)
class Reindex:
    """Add a line for each memory that an index lacks, and remove the lines whose files have gone.

    It also brings the records up to date, by masking any secret in them.
    """

    def plan(self, context: Context) -> Plan:
        plan = Plan.of(_reindex(context, index) for index in every_index(context.snapshot))
        plan = Plan.of([plan, MaskRecords().plan(context)])
        return plan if plan.outcomes else Plan((because("index-in-step"),))


def _reindex(context: Context, index: MemoryIndex) -> Plan:
    missing = unindexed(index, context.snapshot) if index.is_main else []
    added = [memory for memory in missing if may_list(context, memory, index.path)]
    dead = []
    for _, links in dead_lines(index, context.snapshot):
        dead += links
    edits = [Edit(index.path, "block", None, index_line(memory)) for memory in added]
    edits += unlisting(index, {link.key for link in dead})
    outcomes = [because("reindexed", path=index.path, added=len(added), removed=len(dead))] if edits else []
    if private := [memory.ref for memory in missing if memory not in added]:
        outcomes.append(because("private-not-indexed", refs=private, path=index.path))
    return Plan(tuple(outcomes), tuple(edits), needs_consent=bool(edits))


@dataclass(frozen=True)
class MakeRoom:
    """Ask which memory to put to sleep so that this one's line loads: the least trusted and the oldest first."""

    memory: Entry

    def plan(self, context: Context) -> Inquiry:
        memory = context.current(self.memory)
        snapshot = context.snapshot
        index = next((each for each in indexes(snapshot) if each.file.folder in memory.path.parents), None)
        if index is None:
            raise Refused("entry-gone", ref=memory.ref)
        hidden = cut_off(index, snapshot)
        loaded = [each for each in memories_of(index, snapshot) if each not in hidden]
        loaded.sort(key=lambda each: (rank(each.tier), each.date or date.min))
        offered = [*loaded[: _MOST_OFFERED - 1], memory]
        options = [Option(because("option-sleep", ref=each.ref, title=each.title), Sleep((each,))) for each in offered]
        return Inquiry(because("make-room", ref=memory.ref), (memory,), tuple(options))
