"""What is wrong with the files, rolled up so that each finding is worth reading."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from ct_tui.analysis.relearning import old_verdict, relearned
from ct_tui.analysis.secret_health import exposed_records
from ct_tui.analysis.similarity import Similarity
from ct_tui.analysis.store_health import Mention, cut_off, dead_lines, dead_links, every_index, indexes, unindexed
from ct_tui.analysis.tower.orders import OrderIndex
from ct_tui.markdown.secrets import secret_in
from ct_tui.model.entry import FOUR_FIELDS, GLOBAL_ID, Entry, Event, Kind, Layer, Sharing, Zone
from ct_tui.model.errors import Reason, because
from ct_tui.model.ids import cited_ids, find_mentions, is_order, split_id
from ct_tui.model.pace import paced
from ct_tui.model.snapshot import Notice, Snapshot
from ct_tui.rules.confidence import is_unsupported, recurrences, supported_tier
from ct_tui.rules.copies import orphans, outdated_rules
from ct_tui.rules.rules_files import RulesFile
from ct_tui.stores.agents.grammar.documents import MemoryIndex
from ct_tui.stores.agents.grammar.lesson import AgentLesson
from ct_tui.stores.tower.grammar.learnings import ListedQuestion
from ct_tui.stores.tower.grammar.stories import StoriesFile

UNREVIEWED = "unreviewed"
PROMOTED_OUT_OF_REACH = "promoted-out-of-reach"  # the detail of an orphaned copy that we cannot retire
_ERRORS = ("duplicate-id", "unreadable", "merge-conflict", "two-verdicts")
_CLOSED = ("CLOSED", "FIXED", "DONE", "WONTFIX", "RESOLVED")
# "a workaround until the driver is fixed"
_TEMPORARY = r"(?i)work-?around|temporar|until .{0,40}fix|暫時|暫行|繞過|待驗證"
_RESOLVED = ("根因已解", "已不再適用", "已過時", "no longer applies", "now obsolete")
# "> Status: 🟢", or "| 狀態 | 🟡 |"
_STATUS_OUTSIDE_A_FIELD = (
    r"(?i)\n[-*|> ]{0,6}"  # a bullet, a quote or a table cell
    r"(?:status|狀態|状态|confidence|置信度)"  # the label
    r"[*:：| ]{1,8}[🔵🟡🟢⭐]"  # a separator, and the tier
)
# "see L12" and "依 L12" name a lesson, where "crashes at L12" names a line.
_ABOUT_LESSONS = r"(?i)learn|lesson|pattern|rule|evolve|appl|follow|\b(?:per|see)\b|教訓|學習|原則|規則|套用|參考|依|見"


class FindingItem(NamedTuple):
    """One of the things that a finding is about."""

    ref: str
    detail: Reason | None = None
    entry: Entry | None = None
    files: tuple[RulesFile, ...] = ()  # those to write its rule to
    other: Entry | None = None  # the rejected lesson that the entry repeats
    place: tuple[Path, int] | None = None  # the line to mend, if that is not the entry's first
    words: str = ""  # of its published line


class Finding(NamedTuple):
    code: str
    reason: Reason
    items: tuple[FindingItem, ...] = ()
    notices: tuple[Notice, ...] = ()

    @property
    def is_error(self) -> bool:
        return self.code in _ERRORS and not any(notice.is_minor for notice in self.notices)

    @property
    def size(self) -> int:
        """How many things the finding asks for. Lessons that are alike are one thing to settle."""
        return 1 if self.code == "near-duplicate" else len(self.items) + len(self.notices)

    @property
    def refs(self) -> list[str]:
        return [item.ref for item in self.items]

    @property
    def entries(self) -> tuple[Entry, ...]:
        """The entries that are the finding's subject. One that only cites a missing order is not."""
        return tuple(item.entry for item in self.items if item.entry and item.entry.ref == item.ref)


def find_problems(
    snapshot: Snapshot,
    index: OrderIndex,
    similarity: Similarity,
    project: str,
    rules_files: Sequence[RulesFile],
    is_private: Callable[[Entry], bool],
    groups: list[list[Entry]],
    shared_records: Path,
    was_promoted_late: Callable[[Entry], bool],
) -> list[Finding]:
    """Every finding about the project's lessons and their files, errors first. `groups` are the near-duplicates."""
    towers = snapshot.citing_orders
    active = [entry for entry in towers.entries if entry.is_active]
    lessons = [entry for entry in active if entry.is_lesson]
    listed = {
        "two-verdicts": (FindingItem(e.ref, None, e) for e in snapshot.entries if e.has_two_verdicts),
        "secret": _secrets(snapshot, is_private, shared_records),
        "orphaned-copy": _orphaned_copies(snapshot, project, rules_files, was_promoted_late),
        "outdated-copy": _outdated_copies(snapshot, rules_files),
        "relearned": (
            FindingItem(ref, old_verdict(rejected), snapshot.by_ref[ref], other=rejected)
            for ref, rejected in relearned(snapshot, similarity, project).items()
        ),
        "missing-entry": _missing_entries(towers, index),
        "missing-story": (FindingItem(e.ref, None, e) for e in towers.entries if e.lacks_its_story),
        "missing-order": _missing_orders(active, index),
        "tier-unsupported": _unsupported(active),
        "incomplete": _incomplete(lessons),
        "waiting-candidate": _waiting(active),
        "stale": _stale(lessons, index),
        "vanished": vanished_items(snapshot),
        "index-cut-off": _memories_found_by(cut_off, snapshot),
        "unindexed": _memories_found_by(unindexed, snapshot),
        "dead-index-line": _dead_index_lines(snapshot),
        "dead-link": _dead_links(snapshot),
    }
    findings = list(_duplicate_ids(towers))
    findings += _from_notices([*snapshot.notices, *_unread_statuses(lessons), *index.notices])
    findings += [_near_duplicate(group, similarity) for group in groups if group]
    findings += one_for_each_code(listed)
    return sorted(findings, key=lambda finding: not finding.is_error)


def vanished_items(snapshot: Snapshot) -> tuple[FindingItem, ...]:
    return tuple(FindingItem(each.ref, because("was-in", path=each.path), each) for each in snapshot.vanished)


def one_for_each_code(listed: Mapping[str, Iterable[FindingItem]]) -> list[Finding]:
    """One finding for each code that has any items."""
    findings = []
    for code, found in paced(listed.items()):
        items = tuple(found)
        if items:
            findings.append(rolled_up(code, items))
    return findings


def rolled_up(code: str, items: tuple[FindingItem, ...], notices: tuple[Notice, ...] = ()) -> Finding:
    reason = because(f"finding-{code}", n=len(items) + len(notices), refs=[item.ref for item in items])
    return Finding(code, reason, items, notices)


def _about(code: str, items: tuple[FindingItem, ...], **values: object) -> Reason:
    return because(f"finding-{code}", n=len(items), refs=[item.ref for item in items], **values)


def _near_duplicate(group: list[Entry], similarity: Similarity) -> Finding:
    items = tuple(FindingItem(entry.ref, entry=entry) for entry in group)
    terms = similarity.shared(*group[:2])
    return Finding("near-duplicate", _about("near-duplicate", items, terms=terms), items)


def _orphaned_copies(
    snapshot: Snapshot, project: str, rules_files: Sequence[RulesFile], was_promoted_late: Callable[[Entry], bool]
) -> Iterator[FindingItem]:
    for entry, left in orphans(snapshot, project, rules_files, was_promoted_late):
        code = "outlived-by" if any(copy.is_in_reach for copy in left) else PROMOTED_OUT_OF_REACH
        yield FindingItem(entry.ref, because(code, copies=[copy.name for copy in left]), entry)


def _outdated_copies(snapshot: Snapshot, rules_files: Sequence[RulesFile]) -> Iterator[FindingItem]:
    for entry in snapshot.entries:
        if not entry.is_active or not entry.is_lesson:
            continue
        files = tuple(file for file in rules_files if outdated_rules(entry, snapshot, file))
        if files:
            detail = because("outdated-in", files=[file.name for file in files])
            yield FindingItem(entry.ref, detail, entry, files=files)


def _memories_found_by(
    find: Callable[[MemoryIndex, Snapshot], list[AgentLesson]], snapshot: Snapshot
) -> Iterator[FindingItem]:
    for index in indexes(snapshot):
        if index.path in snapshot.conflicts:
            continue
        for memory in find(index, snapshot):
            yield FindingItem(memory.ref, entry=memory)


def _dead_index_lines(snapshot: Snapshot) -> Iterator[FindingItem]:
    for index in every_index(snapshot):
        if index.path in snapshot.conflicts:
            continue
        for _, links in dead_lines(index, snapshot):
            for link in links:
                yield FindingItem(link.name.removesuffix(".md"), because("listed-in", path=index.path))


def _secrets(snapshot: Snapshot, is_private: Callable[[Entry], bool], shared_records: Path) -> Iterator[FindingItem]:
    """The entries that hold a secret, retired ones too. A record that holds one takes the place of its lesson."""
    lessons = (each for each in (*snapshot.entries, *snapshot.vanished) if isinstance(each, AgentLesson))
    by_record = {lesson.record.path: lesson for lesson in lessons if lesson.record}
    named = set()
    for exposed in exposed_records(snapshot, shared_records):
        path = exposed.document.path
        lesson = by_record.get(path)
        ref = lesson.ref if lesson else path.stem
        named.add(ref)
        yield FindingItem(ref, _holds_secret(exposed.kind, path), lesson, place=(path, 1))
    for entry in snapshot.entries:
        kind = secret_in(entry.whole.text)
        if kind and entry.ref not in named and not is_private(entry):
            path = entry.written_at[0]
            if not secret_in(entry.text):
                path = next(each.path for each in snapshot.documents.values() if isinstance(each, StoriesFile))
            yield FindingItem(entry.ref, _holds_secret(kind, path), entry)


def _holds_secret(kind: str, path: Path) -> Reason:
    return because("holds-secret", kind=because(f"secret-{kind}"), path=path)


def _dead_links(snapshot: Snapshot) -> Iterator[FindingItem]:
    """One item for each lesson that links to a memory which has gone, at its first such link."""
    by_holder: dict[str, list[Mention]] = {}
    for mention in dead_links(snapshot):
        holder = mention.lesson.ref if mention.lesson else mention.path.stem
        by_holder.setdefault(holder, []).append(mention)
    for ref, found in by_holder.items():
        names = list(dict.fromkeys(each.link.name for each in found))
        first = found[0]
        detail = because("links-to", names=names, path=first.path, line=first.line)
        yield FindingItem(ref, detail, first.lesson, place=(first.path, first.line))


def _duplicate_ids(snapshot: Snapshot) -> Iterator[Finding]:
    for entry in snapshot.entries:
        if not entry.ref.endswith("#1"):
            continue
        # A project's playbook or card may hide a global one, and a list's numbers are not ids.
        namesakes = [each for each in snapshot.with_id(entry.id) if not isinstance(each, ListedQuestion)]
        is_one_a_layer = len({each.layer for each in namesakes}) == len(namesakes)
        hides = is_one_a_layer and entry.kind in (Kind.PLAYBOOK, Kind.WORKFLOW)
        if len(namesakes) > 1 and not hides:
            items = tuple(map(_at_its_line, namesakes))
            yield Finding("duplicate-id", _about("duplicate-id", items, id=entry.id), items)


def _at_its_line(entry: Entry) -> FindingItem:
    return FindingItem(entry.ref, because("at-line", path=entry.path, line=entry.place.line), entry)


def _from_notices(notices: list[Notice]) -> Iterator[Finding]:
    """A finding for each unreadable file, one for each second copy, and one for all others but conflicts."""
    for notice in notices:
        if notice.unreadable:
            yield Finding("unreadable", notice.reason, notices=(notice,))
    others = []
    for notice in notices:
        if notice.reason.code == "sync-conflict":
            yield Finding(notice.reason.code, notice.reason, notices=(notice,))
        elif not notice.unreadable and not notice.is_conflict:
            others.append(notice)
    if others:
        yield rolled_up("unrecognised", (), tuple(others))


def _unread_statuses(lessons: list[Entry]) -> Iterator[Notice]:
    for entry in lessons:
        if entry.tier is not None:
            continue
        found = re.search(_STATUS_OUTSIDE_A_FIELD, entry.text)
        if found:
            line = entry.place.line + entry.text.count("\n", 0, found.end())
            yield Notice(because("status-not-a-field"), entry.path, line)


def _missing_entries(snapshot: Snapshot, index: OrderIndex) -> Iterator[FindingItem]:
    """The ids that are cited, and are spelled like this project's lessons, though no entry has them."""
    series = _numbers_by_prefix(snapshot)
    widths = {prefix: min(map(len, numbers)) for prefix, numbers in series.items()}
    highest = {prefix: max(int(digits or 0) for digits in numbers) for prefix, numbers in series.items()}
    former = _former_ids(snapshot)
    for name, places in sorted(_citations(snapshot, index).items()):
        prefix, digits = split_id(name)
        # Each machine has a global layer of its own.
        if re.fullmatch(GLOBAL_ID, name):
            continue
        if prefix not in widths or snapshot.with_id(name) or name in former:
            continue
        # Among P001 and P002, neither "P000" nor "P3" is an id.
        if not int(digits) or digits != f"{int(digits):0{widths[prefix]}}":
            continue
        if prefix == "L" and digits[0] != "0":
            # Nothing but its context tells "L12" from a line number.
            if int(digits) > highest[prefix] + 10:
                continue
            places = [(where, text) for where, text in places if re.search(_ABOUT_LESSONS, _around(name, text))]
        if places:
            citing = list(dict.fromkeys(where for where, _ in places))
            yield FindingItem(name, because("cited-by", refs=citing))


def _numbers_by_prefix(snapshot: Snapshot) -> dict[str, list[str]]:
    series: dict[str, list[str]] = {}
    for entry in snapshot.entries:
        if entry.is_lesson or entry.kind is Kind.PLAYBOOK:
            prefix, digits = split_id(entry.id)
            series.setdefault(prefix, []).append(digits)
    return series


def _former_ids(snapshot: Snapshot) -> set[str]:
    former = set()
    for entry in snapshot.entries:
        for review in entry.reviews_of(Event.RENUMBERED):
            former.add(review.subject.partition("#")[0])
    return former


def _citations(snapshot: Snapshot, index: OrderIndex) -> dict[str, list[tuple[str, str]]]:
    """By each id that may be missing, the orders and entries that cite it, each with the words around the id."""
    cited = {}
    for name, orders in index.citing.items():
        if not snapshot.with_id(name):
            cited[name] = [(order.id, order.mentions[name].text) for order in orders]
    for entry in snapshot.entries:
        if entry.layer is not Layer.PROJECT:
            continue
        for name, offset in find_mentions(entry.whole.text):
            context = entry.whole.text[max(0, offset - 40) : offset + 40]
            cited.setdefault(name, []).append((entry.ref, context))
    return cited


def _around(name: str, text: str) -> str:
    before, _, after = text.partition(name)
    return f"{before[-16:]} {after[:16]}"


def _missing_orders(entries: list[Entry], index: OrderIndex) -> Iterator[FindingItem]:
    missing: dict[str, list[Entry]] = {}
    for entry in entries:
        if entry.layer is Layer.PROJECT and (entry.is_lesson or entry.kind is Kind.EPISODE):
            for cited in filter(is_order, entry.citations):
                if not index.files(cited):
                    missing.setdefault(cited, []).append(entry)
    for cited, citing in sorted(missing.items()):
        yield FindingItem(cited, because("cited-by", refs=[entry.ref for entry in citing]), citing[0])


def _unsupported(entries: list[Entry]) -> Iterator[FindingItem]:
    for entry in filter(is_unsupported, entries):
        detail = because("supports-only", tier=entry.tier, supported=supported_tier(entry), have=recurrences(entry))
        yield FindingItem(entry.ref, detail, entry)


def _incomplete(lessons: list[Entry]) -> Iterator[FindingItem]:
    for entry in lessons:
        if entry.lacks_its_story:
            continue
        if entry.kind is Kind.PATTERN and entry.zone in (Zone.STRATEGIC, Zone.TACTICAL):
            missing = [because(f"field-{name}") for name in FOUR_FIELDS if not entry.value(name)]
            if missing:
                yield FindingItem(entry.ref, because("lacks", fields=missing), entry)


def _waiting(entries: list[Entry]) -> Iterator[FindingItem]:
    for entry in entries:
        if "global" not in entry.text.lower():
            continue  # without reading its fields, which is slow
        if (entry.is_lesson or entry.kind is Kind.PLAYBOOK) and entry.sharing is Sharing.CANDIDATE:
            detail = because("waiting-since", day=entry.date) if entry.date else None
            yield FindingItem(entry.ref, detail, entry)


def _stale(lessons: list[Entry], index: OrderIndex) -> Iterator[FindingItem]:
    """The lessons that say they are obsolete, or that depend on bugs which are closed.

    Most lessons come from a bug that was then fixed. Only one that depends on its bug goes stale with it.
    """
    for entry in lessons:
        if entry.layer is Layer.GLOBAL or entry.confirmed:
            continue
        lowered = entry.whole.text.lower()
        said = next((words for words in _RESOLVED if words in lowered), None)
        if said:
            yield FindingItem(entry.ref, because("stale-says", words=said), entry)
        elif "BUG-" in entry.whole.text and entry.sharing not in (Sharing.CANDIDATE, Sharing.PROMOTED):
            about = "\n".join([entry.title, entry.value("trigger"), entry.value("source")])
            named = entry.citations if re.search(_TEMPORARY, entry.whole.text) else cited_ids(about)
            bugs = [cited for cited in named if cited.startswith("BUG-")]
            statuses = [order.metadata.status for bug in bugs for order in index.files(bug)]
            if statuses and all(status in _CLOSED for status in statuses):
                yield FindingItem(entry.ref, because("stale-bug", bugs=bugs), entry)
