"""Move a worded lesson's story to a file that the tower does not load, and bring it back."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from ct_tui.actions.confirm import confirming
from ct_tui.actions.context import Context
from ct_tui.actions.planning import as_annotation, as_verdict
from ct_tui.actions.requiring import editable
from ct_tui.actions.tower.archive import Archive, language_of_lessons, require_as_private
from ct_tui.actions.wording import typed_words, with_wording
from ct_tui.entries.approval import confirmed_digest, is_as_confirmed, is_newly_confirmed, wording_of, words_digest
from ct_tui.entries.editing import noted, replace_value
from ct_tui.entries.entry import MarkdownEntry
from ct_tui.entries.reviews import read_review
from ct_tui.markdown.escape import inline
from ct_tui.markdown.language import tokens
from ct_tui.markdown.links import with_bare_targets
from ct_tui.markdown.locating import says_the_same
from ct_tui.markdown.splicing import TOP
from ct_tui.model.changes import Edit
from ct_tui.model.entry import Entry, Event, ReviewLine
from ct_tui.model.errors import Reason, Refused, UsageError, because
from ct_tui.model.plans import Plan
from ct_tui.rules.cost import can_be_archived
from ct_tui.rules.remembered import SeenNews
from ct_tui.rules.returning import News, settling
from ct_tui.rules.tower.shortening import is_ready_to_shorten, story_tokens, why_never_shortened
from ct_tui.rules.track_record import is_disputed
from ct_tui.stores.tower.grammar.stories import (
    NEW_FILE,
    StoriesFile,
    Story,
    find_stories_note,
    stories_in,
    write_stories_note,
    write_story,
)
from ct_tui.stores.tower.grammar.story_parts import with_story, without_story


@dataclass(frozen=True)
class Shorten:
    entries: tuple[Entry, ...]
    wording: str | None = None  # to confirm the lesson with first

    def plan(self, context: Context) -> Plan:
        entries = context.all_current(self.entries)
        if self.wording is not None and len(entries) > 1:
            raise UsageError("one-text")
        plan = Plan.of(self._shorten(context, editable(entry), is_first=entry is entries[0]) for entry in entries)
        # Each lesson's plan adds the note, and doubles have one story.
        return plan._replace(edits=_stories_first(context, plan.edits)).about(*entries)

    def _shorten(self, context: Context, lesson: MarkdownEntry, is_first: bool) -> Plan:
        _require_shortenable(context, lesson)
        if self.wording is None:
            plan = as_shortened(context, lesson, lesson, pays_for_note=is_first)
            return Plan.of([plan, still_seen(context, lesson)]) if story_tokens(lesson) else plan
        context.news.gather([lesson])
        worded = with_wording(lesson, typed_words(self.wording))
        confirmed, confirm = confirming(context, lesson, worded, cards=None)
        plan = as_shortened(context, lesson, confirmed, *confirm.outcomes, pays_for_note=is_first)
        written = next((edit.after for edit in plan.edits if edit.unit == "entry"), None)
        shown = News(context.news.all_of(lesson).orders)
        seen = settling(lesson.rewritten(written or lesson.text), shown, context.reviewed)
        return Plan.of([plan, Plan(remembered=seen)])


@dataclass(frozen=True)
class Lighten:
    """Archive the retired entries, and shorten the lessons that have a wording."""

    entries: tuple[Entry, ...] = ()  # none means all

    def plan(self, context: Context) -> Plan:
        entries = context.all_current(self.entries)
        candidates = entries or context.snapshot.entries
        worded = [entry for entry in candidates if is_ready_to_shorten(entry) and _can_be_cut(context, entry)]
        retired = [entry for entry in candidates if can_be_archived(entry)]
        if entries:
            retired = [entry for entry in entries if not entry.is_active and not entry.is_archived]
        if not worded and not retired:
            return _why_nothing_moves(context, entries)
        plans = [Shorten(tuple(worded)).plan(context)]
        if retired:
            plans.append(Archive(tuple(retired)).plan(context))
        left = [entry.ref for entry in entries if entry not in worded and entry not in retired]
        if left:
            plans.append(Plan((because("left-as-it-is", refs=left),)))
        return Plan.of(plans)


def _why_nothing_moves(context: Context, entries: list[Entry]) -> Plan:
    active = tuple(entry for entry in entries if entry.is_active)
    return Shorten(active).plan(context) if active else Archive(tuple(entries)).plan(context)


def _can_be_cut(context: Context, lesson: Entry) -> bool:
    with suppress(Refused):
        _cut(context, editable(lesson))
        return True
    return False


def _stories_first(context: Context, edits: Sequence[Edit]) -> tuple[Edit, ...]:
    stories = [edit for edit in edits if edit.path == context.roots.stories]
    lessons = [edit for edit in edits if edit.unit == "entry"]
    note = [edit for edit in edits if edit.section == TOP]
    return (*dict.fromkeys(stories), *lessons, *note[:1])


def as_shortened(
    context: Context, old: Entry, new: MarkdownEntry, *outcomes: Reason, pays_for_note: bool = True
) -> Plan:
    """As `as_verdict`, but `new`, which has a wording in force, is written without its story.

    The file's first story brings a note to the tower. Of several lessons, one has that taken off its saving.
    """
    _require_shortenable(context, new)
    if not wording_of(new):
        raise Refused("needs-wording", ref=old.ref, why=because("why-shortening"))
    as_written = as_annotation if new is old else as_verdict
    if not story_tokens(new):
        nothing = because("no-story", ref=old.ref)
        if new is not old:
            return as_verdict(context, old, new, *outcomes, nothing)
        # A merge may have taken the note away, if one side restored its last story.
        note = _adding_note(context) if old.is_shortened else []
        return Plan((*outcomes, nothing), tuple(note))
    # The confirm line that comes with shortening would settle either of these unseen.
    if is_disputed(new):
        raise Refused("shorten-disputed", ref=old.ref)
    if new.has_two_verdicts:
        raise Refused("has-two-verdicts", ref=old.ref)
    require_as_private(context, context.roots.stories)
    short, story = _cut(context, new)
    short = _with_new_digest(short) if is_newly_confirmed(old, new) else _confirmed_again(short)
    short = noted(short, ReviewLine(context.today, Event.SHORTENED, detail=story.digest))
    note = _adding_note(context)
    saved = tokens(old.text) - tokens(short.text)
    if pays_for_note:
        saved -= sum(tokens(edit.after or "") for edit in note)
    outcome = because("shortened", ref=old.ref, path=context.roots.stories, tokens=f"{max(0, saved):,}")
    plan = as_written(context, old, short, *outcomes, outcome)
    edits = (*_storing(context, old, story), *plan.edits, *note)
    return plan._replace(edits=edits, needs_consent=True)


def _require_shortenable(context: Context, lesson: Entry) -> None:
    if code := why_never_shortened(lesson):
        raise Refused(code, ref=lesson.ref, path=context.roots.stories)


def _cut(context: Context, lesson: MarkdownEntry) -> tuple[MarkdownEntry, Story]:
    """The lesson without its story, and the story. Refuses unless the two make the same lesson again."""
    path = context.roots.stories
    whole = editable(lesson.whole)
    kept, pieces = without_story(whole)
    story = write_story(inline(whole.title), pieces, path, lesson.path)
    short = whole.rewritten(kept)
    rejoined = with_story(short, story.pieces(path, lesson.path))
    is_whole = says_the_same(with_bare_targets(rejoined), with_bare_targets(whole.text))
    if not is_whole or stories_in(story.text) != [story] or _facts(short) != _facts(whole):
        raise Refused("unsafe-edit", path=lesson.path)
    return short, story


def _facts(lesson: MarkdownEntry) -> tuple[object, ...]:
    standing = (lesson.tier, lesson.state, lesson.count, lesson.sharing, lesson.reviews)
    return (*standing, lesson.written_title, lesson.stated_wording, lesson.source_orders, lesson.tags)


def _confirmed_again(lesson: MarkdownEntry) -> MarkdownEntry:
    """The lesson with its last confirm repeated for the words that it has now.

    The line keeps that confirm's day, so that it settles nothing which has come up since.
    """
    last = lesson.reviews_of(Event.CONFIRMED)[-1]
    detail = words_digest(lesson) + last.detail.removeprefix(confirmed_digest(last))
    confirmed = noted(lesson, ReviewLine(last.day, Event.CONFIRMED, detail=detail))
    if not is_as_confirmed(confirmed):
        raise Refused("unsafe-edit", path=lesson.path)
    return confirmed


def still_seen(context: Context, lesson: Entry) -> Plan:
    """Count a repeated confirm as this machine's, so that what the lesson's cards showed stays settled."""
    seen = SeenNews.read(lesson, context.reviewed)
    if seen is None or is_disputed(lesson) or not is_as_confirmed(lesson):
        return Plan()
    return Plan(remembered=(seen._replace(confirms=seen.confirms + 1).saving(lesson, context.reviewed),))


def _stored(context: Context) -> dict[str, Story]:
    document = context.files.document(context.roots.stories)
    return document.by_digest if isinstance(document, StoriesFile) else {}


def _digests_in_use(context: Context, apart_from: Sequence[Entry]) -> set[str]:
    refs = {entry.ref for entry in apart_from}
    return {entry.story_digest for entry in context.snapshot.entries if entry.ref not in refs} - {""}


def _storing(context: Context, lesson: Entry, story: Story) -> list[Edit]:
    """The edit that stores a story, in place of any that only this lesson had."""
    stored = _stored(context)
    present = stored.get(story.digest)
    if present and present.is_as_written:
        return []
    if present:
        raise Refused("file-in-the-way", ref=lesson.ref, path=context.roots.stories)
    earlier = stored.get(lesson.story_digest)
    if earlier and earlier.digest not in _digests_in_use(context, [lesson]):
        return [Edit(context.roots.stories, "block", earlier.text, story.text)]
    return [Edit(context.roots.stories, "block", None, story.text, skeleton=NEW_FILE)]


def _adding_note(context: Context) -> list[Edit]:
    document = context.snapshot.documents[context.roots.learnings]
    if find_stories_note(document):
        return []
    return [Edit(document.path, "block", None, write_stories_note(language_of_lessons(document)), section=TOP)]


def with_its_story(context: Context, lesson: MarkdownEntry) -> MarkdownEntry:
    """A shortened lesson with its story back. One that has gone from its file is looked for in the undo journal."""
    path = context.roots.stories
    story = _stored(context).get(lesson.story_digest)
    if story is None:
        written = stories_in("\n\n".join(context.blocks_written(path)))
        story = next((each for each in written if each.digest == lesson.story_digest), None)
    if story is None:
        raise Refused("missing-story", ref=lesson.ref, path=path)
    whole = lesson.rewritten(with_story(lesson, story.pieces(path, lesson.path)))
    if is_as_confirmed(lesson) and story.is_as_written:
        would_settle = is_disputed(lesson) or lesson.has_two_verdicts
        whole = _with_new_digest(whole) if would_settle else _confirmed_again(whole)
    return noted(whole, ReviewLine(context.today, Event.STORY_BACK))


def _with_new_digest(lesson: MarkdownEntry) -> MarkdownEntry:
    """The lesson with its last confirm line changed to vouch for the words that it has now."""
    last = lesson.reviews_of(Event.CONFIRMED)[-1]
    fields = [field for field in lesson.fields if field.meaning == "review" and read_review(field.first_line) == last]
    line = fields[-1].first_line.replace(confirmed_digest(last), words_digest(lesson))
    return replace_value(lesson, fields[-1], line)


def dropping_stories(context: Context, lessons: Sequence[Entry]) -> list[Edit]:
    """The edits that take these lessons' stories out of their file. The note goes with the last, as does the file."""
    if not lessons:
        return []
    in_use = _digests_in_use(context, lessons)
    edits = []
    learnings = context.snapshot.documents[context.roots.learnings]
    note = find_stories_note(learnings)
    if note and not in_use:
        edits.append(Edit(learnings.path, "cut", note, None, section=TOP))
    document = context.files.document(context.roots.stories)
    if document is None:
        return edits
    leaving = {lesson.story_digest for lesson in lessons} - in_use
    texts = [story.text for story in _stored(context).values() if story.digest in leaving]
    if texts and says_the_same(document.text, "\n".join([NEW_FILE, *texts])):
        return [*edits, Edit(document.path, "file", document.text, None)]
    return edits + [Edit(document.path, "cut", text, None) for text in texts]
