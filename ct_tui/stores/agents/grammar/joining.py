"""Put the stores' lessons together with our records and with what git knows, and give each a ref of its own."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable
from pathlib import Path
from typing import NamedTuple

from ct_tui.model.entry import Place
from ct_tui.model.history import Commit
from ct_tui.model.snapshot import Document, has_markers
from ct_tui.stores.agents.grammar.documents import MemoryIndex, StoreDocument
from ct_tui.stores.agents.grammar.lesson import AgentLesson, Setting, StoreFile
from ct_tui.stores.agents.grammar.pairing import pair
from ct_tui.stores.agents.grammar.record import Record, RecordDocument


class Joined(NamedTuple):
    lessons: list[AgentLesson]  # in a store, or taken out by us
    vanished: list[AgentLesson]  # confirmed, and gone without our doing
    astray: list[Record]  # the records that name a file of no store


def join(
    documents: Iterable[Document],
    file_of: Callable[[Record], StoreFile | None],
    commit_of: Callable[[AgentLesson], Commit | None],
    taken_ids: Collection[str],
    unreadable: Collection[Path],
) -> Joined:
    """Give each lesson of these documents its record, its commit and its ref.

    `file_of` gives the file that a record names, if it may name it. `taken_ids` are CT's, in lower case.
    """
    in_stores: list[AgentLesson] = []
    recorded: list[AgentLesson] = []
    astray: list[Record] = []
    indexes: dict[Path, MemoryIndex] = {}  # by folder
    by_path: dict[Path, StoreDocument] = {}
    conflicted_records: dict[tuple[str, str], Path] = {}  # by the lesson's file and id
    for document in documents:
        if isinstance(document, MemoryIndex) and document.is_main:
            indexes[document.file.folder] = document
        if isinstance(document, StoreDocument):
            in_stores += document.entries
            by_path[document.path] = document
        elif isinstance(document, RecordDocument) and document.record:
            if file := file_of(document.record):
                recorded.append(_as_recorded(document.record, file))
            else:
                astray.append(document.record)
        elif isinstance(document, RecordDocument) and has_markers(document):
            conflicted_records |= dict.fromkeys(document.names(), document.path)
    paired, gone = pair(in_stores, recorded)
    removed = [each for each in recorded if each.record and each.record.removal]
    vanished = [each for each in gone if each.tier and each.is_active and each.path not in unreadable]
    vanished = [each for each in vanished if not _is_cut_anew(each, by_path.get(each.path))]
    vanished = [each for each in vanished if not has_markers(by_path.get(each.path))]
    # Absent lessons come first, so that rejecting the first of two doubles swaps no refs.
    lessons = [*removed, *vanished, *in_stores]
    refs = _refs_of_namesakes(lessons, taken_ids)
    sharing_a_stem = _sharing_a_stem([lesson for lesson in lessons if lesson.file.memory_folder])

    def present(lesson: AgentLesson) -> AgentLesson:
        setting = Setting(
            record=paired.get(lesson),
            commit=commit_of(lesson),
            ref=refs.get(lesson, lesson.ref),
            shares_its_stem=lesson in sharing_a_stem,
            memory_index=indexes.get(lesson.file.folder) if lesson.is_whole_file else None,
            conflicted_record=conflicted_records.get((lesson.file.name, lesson.id)),
        )
        return lesson.in_setting(setting)

    def absent(lesson: AgentLesson) -> AgentLesson:
        setting = Setting(
            record=lesson.record,
            commit=commit_of(lesson),
            ref=refs.get(lesson, lesson.ref),
            shares_its_stem=lesson in sharing_a_stem,
            is_in_store=False,
        )
        return lesson.in_setting(setting)

    return Joined([*map(present, in_stores), *map(absent, removed)], list(map(absent, vanished)), astray)


def _as_recorded(record: Record, file: StoreFile) -> AgentLesson:
    """A lesson as its record has it."""
    place = Place(
        path=file.path,
        layer=file.layer,
        start=0,
        line=record.line,
        section=record.written.under,
        ref=record.lesson_id,
        headings=record.written.headings,
    )
    return AgentLesson(record.lesson_id, record.written, file, "\n", place).joined(record, None)


def _is_cut_anew(old: AgentLesson, document: StoreDocument | None) -> bool:
    """Whether a recorded lesson's text is still there, as an item of a story or as several lessons."""
    text = old.text.replace("\r\n", "\n")
    if document is None or f"{text}\n" not in document.text.replace("\r\n", "\n") + "\n":
        return False
    present = [each.text.replace("\r\n", "\n") for each in document.entries]
    return text not in present and any(text in each or each in text for each in present)


def _sharing_a_stem(memories: list[AgentLesson]) -> set[AgentLesson]:
    """The memories whose name is also that of one in another subfolder."""
    by_stem: dict[tuple[Path, str], list[AgentLesson]] = {}
    for memory in memories:
        by_stem.setdefault((memory.file.folder, memory.id.casefold()), []).append(memory)
    sharing = set()
    for namesakes in by_stem.values():
        if len(namesakes) > 1 and len({memory.file.subfolder for memory in namesakes}) > 1:
            sharing.update(namesakes)
    return sharing


def _refs_of_namesakes(lessons: list[AgentLesson], taken_ids: Collection[str]) -> dict[AgentLesson, str]:
    """End each namesake's ref in a digest of its text and not in a number, so that it cannot come to mean another."""
    ids = Counter(lesson.id.casefold() for lesson in lessons)
    times_given = Counter[str]()
    refs = {}
    for lesson in lessons:
        if ids[lesson.id.casefold()] > 1 or lesson.id.casefold() in taken_ids:
            ref = f"{lesson.id}#{lesson.written.tag}"
            times_given[ref.casefold()] += 1
            number = times_given[ref.casefold()]
            refs[lesson] = ref if number == 1 else f"{ref}.{number}"
    return refs
