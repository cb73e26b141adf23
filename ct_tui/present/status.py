"""What `status` prints: the pipeline and who is ready for the next step, or without CT, who reads which lessons."""

from collections import Counter
from collections.abc import Iterator
from datetime import date

from ct_tui.messages import Translator
from ct_tui.model.paths import Roots
from ct_tui.model.profile import Abilities, Decision
from ct_tui.model.snapshot import Snapshot
from ct_tui.present.entries import named, readers_of
from ct_tui.present.frame import tier_counts
from ct_tui.present.layout import width_of
from ct_tui.present.lines import BLANK, Line, heading, line, muted, strong
from ct_tui.present.pipeline import stages
from ct_tui.rules.pipeline import next_steps
from ct_tui.rules.standing import Standing, files_published_to, standing_of

_READY_SHOWN = 12
_LATEST_SHOWN = 5


def status_lines(
    roots: Roots, snapshot: Snapshot, abilities: Abilities, has_global: bool, tr: Translator, width: int
) -> Iterator[Line]:
    retired = sum(not entry.is_active for entry in snapshot.entries)
    totals = f"  {tr('entries-count', n=len(snapshot.entries))} · {tr('retired-count', n=retired)}"
    yield line(strong(roots.name), muted(totals))
    if not has_global and abilities.heeds_tiers:
        yield line(muted(tr("no-global-layer", path=roots.global_dir)))
    yield BLANK
    if not snapshot.entries:
        yield line(tr("list-empty", path=roots.learnings))
        return
    if not abilities.allows(Decision.PROMOTE):
        yield from _by_reader(snapshot, tr)
        yield from _in_need_of_a_look(snapshot, tr)
        return
    yield line(*tier_counts(snapshot))
    yield BLANK
    yield from stages(snapshot, tr, min(width, 100))
    yield BLANK
    yield from _ready_steps(snapshot, roots.name, tr)
    if snapshot.citing_orders is not snapshot:
        yield BLANK
        yield from _by_reader(snapshot, tr)


def _ready_steps(snapshot: Snapshot, project: str, tr: Translator) -> Iterator[Line]:
    ready = [step for step in next_steps(snapshot, project) if step.is_ready]
    yield heading(tr("ready-heading"))
    for entry, target, _ in sorted(ready, key=lambda step: step.target == "global")[:_READY_SHOWN]:
        yield line(*named(entry, tr), muted(f"  → {tr(f'target-{target}')}"), hang=3)
    if len(ready) > _READY_SHOWN:
        yield line(muted(tr("cut-short", n=len(ready) - _READY_SHOWN)))
    elif not ready:
        yield line(muted(tr("ready-none")))


def _by_reader(snapshot: Snapshot, tr: Translator) -> Iterator[Line]:
    """A table of the lessons that have no tiers: how many have each standing, by who reads them."""
    counts: dict[tuple[str, str], Counter[str]] = {}
    for entry in snapshot.entries:
        if not entry.profile.heeds_tiers:
            column = standing_of(entry) if entry.is_active else "retired"
            counts.setdefault(readers_of(entry, tr), Counter())[column] += 1
    labels = {str(each): tr.value(each) for each in Standing} | {"retired": tr("list-archive")}
    yield line(muted("  ".join([*labels.values(), tr("who-reads")])), clip=True)
    for (reader, place), found in counts.items():
        figures = "".join(f"{found[name] or '·':>{width_of(label)}}  " for name, label in labels.items())
        yield line(figures, strong(reader), muted(f" · {place}" if place else ""), clip=True)


def _in_need_of_a_look(snapshot: Snapshot, tr: Translator) -> Iterator[Line]:
    """The files that lessons are published to, and the latest lessons that nobody has reviewed."""
    active = [entry for entry in reversed(snapshot.entries) if entry.is_active]
    files: Counter[str] = Counter()
    for entry in active:
        for name in files_published_to(entry):
            files[name] += 1
    if files:
        yield BLANK
        yield heading(tr("published-to"))
        for name, count in files.items():
            yield line(f"{count:>4}  {name}")
    unreviewed = [entry for entry in active if standing_of(entry) is Standing.UNREVIEWED]
    unreviewed.sort(key=lambda entry: entry.date or date.min, reverse=True)
    if unreviewed:
        yield BLANK
        yield heading(tr("latest-unreviewed"))
        for entry in unreviewed[:_LATEST_SHOWN]:
            yield line(*named(entry, tr), clip=True)
    yield BLANK
    yield line(tr("status-next" if unreviewed else "status-all-reviewed"))
