"""Look inside a project: when it was last active, and the latest citation of each global id."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import NamedTuple

from ct_tui.disk.cache import Cache
from ct_tui.disk.reading import read_text
from ct_tui.markdown.dates import dates_in
from ct_tui.model.entry import GLOBAL_ID, Layer
from ct_tui.model.errors import FileError
from ct_tui.model.identity import Citation, KnownProject
from ct_tui.model.ids import leading_id
from ct_tui.model.pace import paced
from ct_tui.model.paths import LEARNINGS_FILE
from ct_tui.stores.tower.grammar.learnings import read_learnings
from ct_tui.stores.tower.grammar.orders import read_metadata
from ct_tui.stores.tower.order_files import modified_on, stamps_in

_GLOBAL_CITATION = rf"(?=[GT])(?<![A-Za-z0-9])(?:GP-[A-Z]{{2,4}}-\d+|{GLOBAL_ID})"


class _Surveyed(NamedTuple):
    """What one file says about its project's activity, and the global ids that it cites."""

    stamp: int | None
    stated: date | None  # the latest day that it gives to an order or an entry
    touched: date | None
    citations: tuple[tuple[str, Citation], ...]


def survey(project: KnownProject, cache_folder: Path, stamps: Mapping[str, int | None] | None = None) -> KnownProject:
    """The project with its last active day and its latest citations filled in, or with why it cannot be read.

    `stamps` are those of its files, if they have been listed already.
    """
    if project.problem:
        return project
    try:
        if stamps is None:
            stamps = stamps_in(project.folder)
        files = _survey_files(stamps, Cache(cache_folder, project.folder))
    except FileError as error:
        return project._replace(problem=error.reason)
    latest: dict[str, Citation] = {}
    for file in files:
        for name, citation in file.citations:
            if name not in latest or (latest[name].day or date.min) < (citation.day or date.min):
                latest[name] = citation
    stated = max(filter(None, [project.active, *(file.stated for file in files)]), default=None)
    touched = max(filter(None, (file.touched for file in files)), default=None)
    return project._replace(active=stated or touched, citations=latest)


def _survey_files(stamps: Mapping[str, int | None], cache: Cache) -> list[_Surveyed]:
    before: dict[str, _Surveyed] = cache.load("survey") or {}
    found = {}
    for path, stamp in paced(stamps.items()):
        known = before.get(path)
        if known and stamp and known.stamp == stamp:
            found[path] = known
            continue
        with suppress(FileError):
            found[path] = _survey_file(Path(path), stamp)
    if found != before:
        cache.save("survey", found)
    return list(found.values())


def _survey_file(path: Path, stamp: int | None) -> _Surveyed:
    text = read_text(path) or ""
    touched = modified_on(path)
    if order_id := leading_id(path.name):
        day = read_metadata(order_id, text).day
        return _Surveyed(stamp, day, touched, tuple(_citations(text, order_id, day or touched)))
    entries = read_learnings(path, Layer.PROJECT, text).entries if path.name == LEARNINGS_FILE else ()
    citations = list(_citations(text, path.name, None))
    if citations:
        for entry in entries:
            citations += _citations(entry.text, entry.id, max(dates_in(entry.text), default=touched))
    stated = max(filter(None, (entry.date for entry in entries)), default=None)
    return _Surveyed(stamp, stated, touched, tuple(citations))


def _citations(text: str, where: str, day: date | None) -> Iterator[tuple[str, Citation]]:
    return ((name, Citation(where, day)) for name in dict.fromkeys(re.findall(_GLOBAL_CITATION, text)))
