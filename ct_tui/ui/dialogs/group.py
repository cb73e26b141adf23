"""Settle a whole group of lessons on one screen."""

from collections.abc import Awaitable, Callable, Iterable
from typing import ClassVar

from textual.binding import BindingType
from textual.content import Content
from textual.widget import Widget
from textual.widgets import OptionList

from ct_tui.model.entry import Entry
from ct_tui.model.errors import Refused, because
from ct_tui.model.plans import Group, Option
from ct_tui.present.groups import member_heading, member_notes
from ct_tui.present.lines import Line, Span, muted
from ct_tui.ui.dialogs.choice import ListDialog
from ct_tui.ui.keys import command, dialog_key
from ct_tui.workspace.decisions import Distinct, Merge, Reject, wording_option


class GroupDialog(ListDialog[bool]):
    """A group of like lessons, of which one stays and the ticked ones go.

    `answer` says whether the choice was taken. Until then the ticks stay, so that backing out loses none.
    """

    WIDTH = 132
    BINDINGS: ClassVar[list[BindingType]] = [
        dialog_key("enter", "merge", "do-merge", priority=True),
        dialog_key("space", "tick"),
        dialog_key("a", "tick_all"),
        dialog_key("s", "keep"),
        command("word", "word", "do-rule"),
        command("reject", "reject", "do-reject-all"),
        dialog_key("d", "distinct", "do-all-differ"),
        command("read-on", "read(1)", "do-scroll"),
        command("read-back", "read(-1)"),
    ]

    def __init__(
        self, title: str, intro: list[Line], group: Group, answer: Callable[[Option], Awaitable[object]]
    ) -> None:
        super().__init__(title, intro)
        self._group = group
        self._answer = answer
        self._stays = group.members[0]
        self._going: set[str] = set()

    def body(self) -> Iterable[Widget]:
        self.options = OptionList(*map(self._prompt, self._group.members), compact=True)
        yield self.options

    def _prompt(self, member: Entry) -> Content:
        tr = self.app.tr
        if member is self._stays:
            lead = Span("[●] ", "good")
            fate = Span(tr("member-stays"), "good")
        elif member.ref in self._going:
            lead = Span("[✓] ", "warn")
            fate = Span(tr("member-goes"), "warn")
        else:
            lead = muted("[ ] ")
            fate = muted(tr("member-differs"))
        notes = member_notes(member, self._stays, fate, self._group.readers[member.ref], tr)
        return self.prompt([lead], member_heading(member, self._stays, tr), notes)

    @property
    def _member(self) -> Entry:
        return self._group.members[self.options.highlighted or 0]

    def action_read(self, halves: int) -> None:
        """Scroll by half screens, since one lesson can be taller than the screen."""
        self.options.scroll_relative(y=halves * (self.options.size.height // 2), animate=False)

    def action_tick(self) -> None:
        if self._member is self._stays:
            raise Refused("this-one-stays")
        self._going ^= {self._member.ref}
        self.options.replace_option_prompt_at_index(self.options.highlighted or 0, self._prompt(self._member))

    def on_option_list_option_selected(self) -> None:
        if self._member is not self._stays:
            self.action_tick()

    def action_tick_all(self) -> None:
        """Tick every unjudged lesson, or take every tick off if none is left. A judged one needs a tick of its own."""
        unjudged = {member.ref for member in self._group.members} - self._group.judged - {self._stays.ref}
        if not unjudged and not self._going:
            raise Refused("only-judged-left")
        if unjudged <= self._going:
            self._going = set()
        else:
            self._going |= unjudged
        self._redraw()

    def action_keep(self) -> None:
        self._stays = self._member
        self._going.discard(self._stays.ref)
        self._redraw()

    def _redraw(self) -> None:
        for place, member in enumerate(self._group.members):
            self.options.replace_option_prompt_at_index(place, self._prompt(member))

    def _merge(self) -> Merge:
        if not self._going:
            raise Refused("nothing-ticked-to-go")
        others = [member for member in self._group.members if member is not self._stays]
        going = tuple(member for member in others if member.ref in self._going)
        apart = tuple(member for member in others if member.ref not in self._going)
        return Merge(going, self._stays, confirms=True, apart=apart)

    def _choose(self, option: Option) -> None:
        if self.app.is_repeat:  # the key that opened this screen, still held
            raise Refused("read-the-group-first")
        self.close_once_saved(self._answer(option), True)

    def action_merge(self) -> None:
        self._choose(Option(because("verb-merge"), self._merge()))

    def action_word(self) -> None:
        self._choose(wording_option(self._stays, self._merge().worded))

    def action_reject(self) -> None:
        self._choose(Option(because("verb-reject"), Reject(self._group.members)))

    def action_distinct(self) -> None:
        self._choose(Option(because("verb-distinct"), Distinct(self._group.members)))
