"""What clears each of Health's findings."""

from collections.abc import Iterator
from functools import partial

from ct_tui.actions.compare import Compare, CompareGroup, Distinct
from ct_tui.actions.confirm import Confirm
from ct_tui.actions.mask_records import MaskRecords
from ct_tui.actions.publish import Publish
from ct_tui.actions.reindex import MakeRoom, Reindex
from ct_tui.actions.requiring import editable
from ct_tui.actions.resolve import Resolve
from ct_tui.actions.restore import Restore
from ct_tui.actions.retire import Reject, RetireCopies
from ct_tui.actions.setting_aside import Dismiss
from ct_tui.actions.tower.fill_in import AddField, WriteMissing
from ct_tui.actions.tower.new_entries import project_kind
from ct_tui.actions.tower.renumber import Renumber
from ct_tui.actions.tower.to_global import CopyToGlobal, Keep
from ct_tui.actions.update_copy import UpdateCopy
from ct_tui.analysis.health import PROMOTED_OUT_OF_REACH, Finding, FindingItem
from ct_tui.entries.editing import style_of
from ct_tui.model.entry import FOUR_FIELDS, Entry
from ct_tui.model.errors import because
from ct_tui.model.plans import Option
from ct_tui.rules.pairs import are_distinct
from ct_tui.rules.standing import retirement


def remedies(finding: Finding, item: FindingItem | None = None) -> list[Option]:
    """The ways to clear a finding, or one item of it, the most fitting first. An unreadable file has none."""
    if finding.code == "merge-conflict":
        return [Option(because("option-resolve"), Resolve())]
    is_group = finding.code in ("duplicate-id", "near-duplicate")
    about = item
    if about is None and (is_group or len(finding.items) == 1):
        about = finding.items[-1]
    if about:
        options = list(_for_item(finding, about))
    else:
        options = [option._replace(is_for_all=True) for option in _for_all(finding)]
    if not finding.is_error:
        refs = (item.ref,) if item else ()
        options.append(Option(because("option-dismiss"), Dismiss((finding,), refs)))
    return options


def _for_all(finding: Finding) -> Iterator[Option]:
    """The remedy that clears all of a finding's items at once. There is none where each needs an answer of its own."""
    entries = finding.entries
    count = len(entries)
    match finding.code:
        case "vanished":
            yield Option(because("option-put-all-back", n=count), Restore(entries))
        case "missing-story":
            active = tuple(entry for entry in entries if entry.is_active)
            if active:
                yield Option(because("option-stories-back", n=len(active)), Restore(active))
        case "orphaned-copy":
            yield Option(because("option-retire-copies"), RetireCopies(entries))
        case "unindexed" | "dead-index-line":
            yield Option(because("option-reindex"), Reindex())
        case "secret" if any(item.place for item in finding.items):
            yield Option(because("option-mask-records"), MaskRecords())
        case "relearned":
            yield Option(because("option-reject-all-again", n=count), Reject(entries))
        case "stale":
            yield Option(because("option-all-resolved", n=count), Reject(entries, _resolved(entries[0])))


def _resolved(entry: Entry) -> str:
    return style_of(editable(entry)).language.pick("resolved", "已解決")


def _for_item(finding: Finding, item: FindingItem) -> Iterator[Option]:
    if finding.code == "secret" and item.place:
        yield Option(because("option-mask-record"), MaskRecords(item.place[0]))
    entry = item.entry
    if entry is None:
        if finding.code == "missing-entry" and project_kind(item.ref):
            yield Option(because("option-write-missing", id=item.ref), WriteMissing(item.ref))
        if finding.code == "dead-index-line":
            yield Option(because("option-reindex"), Reindex())
        return
    match finding.code:
        case "duplicate-id":
            yield Option(because("option-renumber", ref=entry.ref), Renumber(entry))
            yield from _comparisons(entry, finding)
        case "two-verdicts":
            holds = Confirm((entry,), rule_approved=False) if entry.is_in_store else Restore((entry,))
            yield Option(because("option-still-holds"), holds)
            yield Option(because("key-reject"), Reject((entry,)))
        case "near-duplicate" if len(finding.items) > 2:
            members = tuple(each.entry for each in finding.items if each.entry)
            yield Option(because("option-settle-group", n=len(members)), CompareGroup(members))
        case "near-duplicate":
            yield from _comparisons(entry, finding)
        case "orphaned-copy" if item.detail and item.detail.code == PROMOTED_OUT_OF_REACH:
            return  # nothing here can be retired, and the key that mends must not bring back a rejected lesson
        case "orphaned-copy":
            yield Option(because("option-retire-copies"), RetireCopies((entry,)))
            yield Option(because("option-restore", ref=entry.ref), Restore((entry,)))
        case "outdated-copy":
            for file in item.files:
                yield Option(because("option-replace-rule", file=file.name), UpdateCopy(entry, file))
        case "not-loaded":
            for file in item.files:
                publish = Publish((entry,), to=file.target, layer=file.layer, text=item.words)
                yield Option(because("option-publish-too", file=file.name), publish)
        case "missing-story" if entry.is_active:
            yield Option(because("option-story-back", ref=entry.ref), Restore((entry,)))
        case "vanished":
            yield Option(because("option-put-back"), Restore((entry,)))
            yield Option(because("option-let-go"), Reject((entry,)))
        case "unindexed":
            yield Option(because("option-reindex"), Reindex())
        case "index-cut-off":
            yield Option(because("option-make-room"), MakeRoom(entry))
        case "relearned" if item.other:
            # The reason for a rejection elsewhere may be private.
            may_be_private = item.other.profile.keeps_records and item.other.path != entry.path
            reason = "" if may_be_private else retirement(item.other).detail
            yield Option(because("option-reject-again"), Reject((entry,), reason))
            yield Option(because("option-holds-after-all"), Confirm((entry,), rule_approved=False))
            yield Option(because("option-another-lesson", ref=item.other.ref), Distinct((entry, item.other)))
        case "waiting-candidate":
            yield Option(because("proposal-global"), CopyToGlobal((entry,)))
            yield Option(because("key-keep"), Keep((entry,)))
        case "stale":
            yield Option(because("option-resolved"), Reject((entry,), _resolved(entry)))
            yield Option(because("option-still-holds"), Confirm((entry,), rule_approved=False))
        case "incomplete":
            for name in FOUR_FIELDS:
                if entry.value(name):
                    continue
                label = because("option-add-field", field=because(f"field-{name}"))
                yield Option(label, from_text=partial(AddField, entry, name))


def _comparisons(entry: Entry, finding: Finding) -> Iterator[Option]:
    others = [item.entry for item in finding.items if item.entry and item.ref != entry.ref]
    for other in others:
        if all(each.is_lesson and each.is_active for each in (entry, other)) and not are_distinct(entry, other):
            yield Option(because("option-compare", ref=entry.ref, other=other.ref), Compare(entry, other))
