"""What a lesson's review lines say of its published lines. Whether a line is still there, only its file can say."""

from ct_tui.model.entry import Entry, Event, ReviewLine

# In a global lesson's review line, between a project's name and its file: `orchard / AGENTS.md`.
IN_PROJECT = " / "


def publications(entry: Entry) -> list[ReviewLine]:
    """The lesson's last `published to` line for each file, unless it was taken out of that file since."""
    lines = entry.reviews_of(Event.PUBLISHED, Event.UNPUBLISHED)
    last_by_file = {line.subject: line for line in lines}
    return [line for line in last_by_file.values() if line.event is Event.PUBLISHED]


def file_named(publication: ReviewLine) -> str:
    return publication.subject.rpartition(IN_PROJECT)[2]


def project_named(publication: ReviewLine) -> str:
    """The project whose file a global lesson was published to. Empty in any other lesson's line."""
    return publication.subject.rpartition(IN_PROJECT)[0]


def labels_noted(entry: Entry, publication: ReviewLine) -> list[str]:
    """The labels that the published line may end in, the likeliest first."""
    noted = publication.detail.partition(" ")[2]
    later_lines = entry.reviews[entry.reviews.index(publication) :]
    if any(line.event is Event.RENUMBERED for line in later_lines):
        return [label_with_id(noted, entry.id)]
    if noted:
        return [noted]
    # Formats 2 and 3 noted no label that was the lesson's id at the time.
    return [entry.id, *reversed(entry.former_ids)]


def label_with_id(label: str, entry_id: str) -> str:
    """The label with another id, and the same project: `orchard/P1` becomes `orchard/P6`."""
    project, slash, _ = label.rpartition("/")
    return project + slash + entry_id
