"""Skip an entry, dismiss a warning or finish a review. These change only what we remember, and no file of lessons."""

from dataclasses import dataclass

from ct_tui.actions.context import Context, Shown
from ct_tui.actions.requiring import require_active
from ct_tui.analysis.dismissals import concerns
from ct_tui.analysis.health import Finding
from ct_tui.model.changes import ReviewedText, ReviewedTextChange
from ct_tui.model.entry import Entry
from ct_tui.model.errors import Refused, because
from ct_tui.model.plans import Plan
from ct_tui.rules.changed import approved_text
from ct_tui.rules.remembered import LastReview
from ct_tui.rules.returning import settling


@dataclass(frozen=True)
class Skip:
    entries: tuple[Entry, ...]
    shown: Shown | None = None

    def plan(self, context: Context) -> Plan:
        if self.shown is None:
            context.news.gather(context.all_current(self.entries))
        return context.plan_each(self.entries, lambda entry: _skip(context, entry, self.shown))


def _skip(context: Context, entry: Entry, shown: Shown | None) -> Plan:
    evidence = context.orders.evidence().digest(entry) if entry.profile.cites_orders else ""
    last = ReviewedText(require_active(entry).substance, skipped=True, evidence=evidence)
    if not entry.profile.keeps_records:
        last = last._replace(approved=approved_text(entry, context.reviewed) or "")
    change = ReviewedTextChange(entry.layer, entry.key, context.reviewed[entry.layer].get(entry.key), last)
    news = context.news_shown(entry, shown) if entry.is_lesson else None
    seen = settling(entry, news, context.reviewed) if news else ()
    return Plan((because("skipped", ref=entry.ref),), remembered=(change, *seen))


@dataclass(frozen=True)
class Dismiss:
    findings: tuple[Finding, ...]
    refs: tuple[str, ...] = ()  # only these of a rolled-up finding

    def plan(self, context: Context) -> Plan:
        for finding in self.findings:
            if finding.is_error:
                raise Refused("dismiss-error", what=finding.reason)
        chosen = []
        for finding in self.findings:
            for concern in concerns(finding):
                if not self.refs or any(item.ref in self.refs for item in concern.items):
                    chosen.append(concern)
        if not chosen:
            raise Refused("no-such-warning")
        dismissals = {concern.dismissal.key: concern.dismissal for concern in chosen}
        changes = tuple(dismissal.saving(context.reviewed) for dismissal in dismissals.values())
        refs = tuple(item.ref for concern in chosen for item in concern.items)
        return Plan((because("dismissed", n=len(chosen)),), remembered=changes, refs=refs)


@dataclass(frozen=True)
class FinishReview:
    record: str  # its name in the state folder

    def plan(self, context: Context) -> Plan:
        change = LastReview(self.record).saving(context.reviewed)
        return Plan((because("review-finished"),), remembered=(change,))
