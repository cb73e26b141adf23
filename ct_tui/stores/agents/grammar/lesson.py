"""A lesson of another agent's store as an entry: its text from the store, and its standing from our record."""

import re
from collections.abc import Callable
from datetime import date as Date
from pathlib import Path
from typing import NamedTuple, Protocol, Self

from ct_tui.entries.entry import MarkdownEntry
from ct_tui.markdown.escape import slug, unescape
from ct_tui.markdown.locating import comparable, says_the_same
from ct_tui.markdown.secrets import without_secrets
from ct_tui.model.entry import Event, Field, Kind, Layer, Place, ReviewLine, State, Tier
from ct_tui.model.history import Commit
from ct_tui.model.lazy import lazy
from ct_tui.model.profile import Profile, WhenRead
from ct_tui.stores.agents.grammar.index_lines import wiki_key
from ct_tui.stores.agents.grammar.lesson_text import LessonText, Shape, short_digest, written_id
from ct_tui.stores.agents.grammar.record import Record, no_verdicts

INDEX = "memory.md"
_HOOK = r"(?m)^\*\*Index line\*\*: (.*)\n\n"  # as `_with_hook` writes it
SEEN_IN_COMMIT = "commit "  # before each commit in the detail of a `merged from` line that counts as a sighting


class StoreFile(NamedTuple):
    path: Path
    profile: Profile
    name: str  # as a record has it
    memory_folder: Path | None = None  # where its main index is
    layer: Layer = Layer.PROJECT

    @property
    def folder(self) -> Path:
        """The folder from which the file's links are counted."""
        return self.memory_folder or self.path.parent

    @property
    def subfolder(self) -> str:
        """The file's path below `folder`, with a closing slash. Empty for a file at the top."""
        depth = len(self.folder.parts)
        return "".join(f"{part}/" for part in self.path.parts[depth:-1])

    @property
    def name_in_folder(self) -> str:
        return self.subfolder + self.path.name


def id_of(written: LessonText, file: StoreFile) -> str:
    """A lesson's id: its file's stem if it is a whole file, else its own id, else one that every clone shares."""
    if written.is_whole_file:
        return re.sub(r"[\s:：()（）#<]+", "-", file.path.stem).strip("-") or "lesson"
    stem = slug(file.path.stem, 16) or "lesson"
    return written_id(written.heading) or f"{stem}-{short_digest(f'{file.name.casefold()} {written.name}')}"


class _Index(Protocol):
    @property
    def hooks(self) -> dict[str, str]: ...


class _EarlierIndex(NamedTuple):
    hooks: dict[str, str]


def _with_hook(text: str, hook: str) -> str:
    return f"**Index line**: {hook}\n\n{text}" if hook else text


class Setting(NamedTuple):
    """All that a lesson takes from outside its own file."""

    record: Record | None
    commit: Commit | None
    ref: str
    shares_its_stem: bool
    is_in_store: bool = True
    memory_index: _Index | None = None
    conflicted_record: Path | None = None


class AgentLesson(MarkdownEntry):
    record: Record | None = None
    index: "_Index | None" = None  # the one that loads at every start, for a memory
    shares_its_stem = False  # with a memory in another subfolder
    _verdicts: MarkdownEntry | None = None
    _last_set: tuple[Setting, Self] | None = None

    def __init__(self, lesson_id: str, written: LessonText, file: StoreFile, eol: str, place: Place) -> None:
        super().__init__(lesson_id, Kind.PATTERN, written.source, eol, place)
        self.written = written
        self.file = file
        self.profile = file.profile
        self.is_whole_file = written.is_whole_file

    def rewritten(self, text: str) -> Self:
        lesson = type(self)(self.id, self.written.rewritten(text), self.file, self.eol, self.place)
        return lesson.joined(self.record, self.commit, self.is_in_store).with_verdicts(lambda _: self.verdicts)

    def as_it_was(self, substance: str) -> Self:
        lesson = self.with_verdicts(lambda _: self.verdicts)
        hook = re.search(_HOOK, substance)
        if self.record and substance == self.reviewed_substance:
            lesson.written = self.record.written
        else:
            lesson.written = self.written.with_substance(re.sub(_HOOK, "", substance, count=1))
        lesson.text = lesson.written.source
        if hook or re.search(_HOOK, self.substance):  # otherwise its hook is not compared
            lesson.index = _EarlierIndex(dict.fromkeys(lesson.link_keys, hook[1] if hook else ""))
        return lesson

    def in_file(self, file: StoreFile) -> Self:
        lesson = self.with_verdicts(lambda _: self.verdicts)
        lesson.file = file
        lesson.place = self.place._replace(path=file.path)
        return lesson

    def joined(self, record: Record | None, commit: Commit | None, is_in_store: bool = True) -> Self:
        lesson = type(self)(self.id, self.written, self.file, self.eol, self.place)
        lesson.record = record
        lesson.commit = commit
        lesson.is_in_store = is_in_store
        lesson.shares_its_stem = self.shares_its_stem
        lesson.index = self.index
        lesson._verdicts = record.verdicts if record else None
        return lesson

    def in_setting(self, setting: Setting) -> Self:
        """The lesson as a snapshot has it. One with no record keeps all that it worked out, while its setting lasts."""
        last = self._last_set
        if last and last[0] == setting:
            return last[1]
        lesson = self.joined(setting.record, setting.commit, setting.is_in_store)
        lesson.shares_its_stem = setting.shares_its_stem
        lesson.index = setting.memory_index
        lesson.conflicted_record = setting.conflicted_record
        if setting.ref != lesson.ref:
            lesson.place = lesson.place._replace(ref=setting.ref)
        if setting.record is None:  # one with a record is made anew, since each snapshot sets its `gone_from`
            self._last_set = setting, lesson
        return lesson

    @property
    def verdicts(self) -> MarkdownEntry:
        return self._verdicts or no_verdicts(self.id, self.path)

    def with_verdicts(self, change: Callable[[MarkdownEntry], MarkdownEntry]) -> Self:
        lesson = self.joined(self.record, self.commit, self.is_in_store)
        lesson._verdicts = change(self.verdicts)
        return lesson

    @property
    def tier(self) -> Tier | None:
        return self.verdicts.tier if self._verdicts else None

    @property
    def state(self) -> State:
        return self.verdicts.state if self._verdicts else State.ACTIVE

    @property
    def has_two_verdicts(self) -> bool:
        return bool(self._verdicts) and self.verdicts.has_two_verdicts

    @lazy
    def reviews(self) -> tuple[ReviewLine, ...]:
        return self.verdicts.reviews if self._verdicts else ()

    @property
    def seen_again_in(self) -> list[str]:
        """The commits that added the same lesson once more, as a person has found by merging the two."""
        commits = []
        for line in self.reviews_of(Event.MERGED_FROM):
            commits += re.findall(rf"{SEEN_IN_COMMIT}(\w+)", line.detail)
        return list(dict.fromkeys(commits))

    @lazy
    def count(self) -> int:
        return len(self.seen_again_in) + 1 if self.seen_again_in else 0

    @lazy
    def date(self) -> Date | None:
        return self.commit.day if self.commit else self.written.date

    def _read_fields(self) -> tuple[Field, ...]:
        return self.written.fields

    def _read_title(self) -> str:
        return self.written.title

    def _read_written_title(self) -> str:
        return self.written.written_title

    def _read_own_words(self) -> str:
        return comparable(self.written.substance)

    @lazy
    def stated_wording(self) -> str:
        return self.written.wording

    @lazy
    def link_keys(self) -> frozenset[str]:
        """The keys by which a link in its memory folder may name this memory."""
        if self.written.shape is not Shape.MEMORY:
            return frozenset()
        within = self.file.subfolder
        names = [within + name for name in (self.path.stem, self.written.memory_name) if name]
        # A wikilink needs no folder while the name is unique.
        if not self.shares_its_stem:
            names.append(self.path.stem)
        return frozenset({(within + self.path.name).casefold(), *map(wiki_key, names)})

    @lazy
    def reader(self) -> str:
        if folder := self.file.memory_folder:
            return folder.name if folder.parent.name.casefold().startswith("agent-memory") else ""
        return self.path.stem if self.path.parent.name.casefold() == ".jules" else ""

    @lazy
    def kept_in(self) -> str:
        name = self.file.name
        if name.startswith("$"):
            return ""
        if self.file.memory_folder:
            return name.removesuffix(f"/{self.file.name_in_folder}")
        if not self.is_whole_file:
            return name
        folders = name.split("/")[:-1]
        return "/".join(folders[:2])

    @property
    def former_ids(self) -> tuple[str, ...]:
        known = (*self.record.former_ids, self.record.lesson_id) if self.record else ()
        return tuple(name for name in dict.fromkeys(known) if name != self.id)

    @property
    def heading(self) -> str:
        return self.written.heading

    @property
    def preamble(self) -> str:
        return self.written.preamble

    @property
    def prose(self) -> str:
        return self.written.prose

    @property
    def substance(self) -> str:
        is_compared = self.record is None or self.record.hook is not None
        return _with_hook(self.written.substance, self.hook if is_compared else "")

    @property
    def substances(self) -> list[str]:
        """The lesson's substance, or each item's if it is a story: a list becomes one by losing an item."""
        items = [LessonText(item, Shape.ITEM).substance for item in self.written.story]
        return items or [self.substance]

    @property
    def hook(self) -> str:
        hooks = self.index.hooks if self.index else {}
        hook = next((hooks[key] for key in sorted(self.link_keys) if key in hooks), "")
        return "" if unescape(hook) == self.title else hook

    @property
    def _reviewed_hook(self) -> str | None:
        """The hook on record, or the present one if that is the same but for a mask."""
        recorded = self.record.hook if self.record else None
        if recorded and says_the_same(recorded, without_secrets(self.hook)):
            return self.hook
        return recorded

    @property
    def has_a_new_hook(self) -> bool:
        reviewed = self._reviewed_hook
        return reviewed is not None and bool(self.hook) and not says_the_same(reviewed, self.hook)

    @property
    def reviewed_substance(self) -> str | None:
        """The substance as it was last reviewed, after the file and headings that it had then if those differ."""
        if self.record is None:
            return None
        was = self.record.written
        places = []
        if self._has_moved_from(self.record.file):
            places.append(self.record.file)
        if not self.written.stands_as(was) and not self.written.masked.stands_as(was):
            places.append(" › ".join(was.headings) or "#")
        hook = self._reviewed_hook if self.hook else None
        if was.masked_from and self.written.reads_as(was):
            was = self.written
        return "".join(f"({place})\n" for place in places) + _with_hook(was.substance, hook or "")

    def _has_moved_from(self, old_name: str) -> bool:
        new_name = self.file.name
        if self.link_keys:  # a memory that was only renamed is still read by the same agents
            old_name = old_name.rpartition("/")[0]
            new_name = new_name.rpartition("/")[0]
        return old_name.casefold() != new_name.casefold()

    @lazy
    def key(self) -> str:
        return f"{self.file.name}:{self.ref}"

    @property
    def written_at(self) -> tuple[Path, int]:
        return (self.record.path, 1) if self.record and not self.is_in_store else super().written_at

    def answers_to(self, name: str) -> bool:
        lesson_id, _, numbered_tag = name.partition("#")
        tag = numbered_tag.partition(".")[0]
        known_as = [(self.id, self.written.tag)]
        if self.record:
            known_as.append((self.record.lesson_id, self.record.written.tag))
        return any(lesson_id == its_id and tag in ("", its_tag) for its_id, its_tag in known_as)

    @property
    def when_read(self) -> WhenRead:
        """When the agent reads this lesson. A note in the main index loads with that index."""
        if self.profile.when_read is not WhenRead.INDEX_LINE:
            return self.profile.when_read
        if self.file.subfolder and not (self.index and self.link_keys & self.index.hooks.keys()):
            return WhenRead.ON_DEMAND
        return WhenRead.INDEX_LINE if self.is_whole_file else WhenRead.AT_START
