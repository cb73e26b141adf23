"""Where a person picks or types a lesson's rule, and chooses where it goes. It is its own preview."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Sequence
from typing import ClassVar

from textual import work
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.events import Click
from textual.widget import Widget
from textual.widgets import Label, OptionList, RadioButton, RadioSet

from ct_tui.model.destinations import FILE_NUMBERS, Destination
from ct_tui.model.entry import Layer
from ct_tui.model.errors import CtError, Reason
from ct_tui.model.plans import RuleAnswer, RuleForm
from ct_tui.present.entries import title
from ct_tui.present.lines import line
from ct_tui.present.sentences import Picking, sentences_of
from ct_tui.present.your_rule import cost_line, note_lines, place_name
from ct_tui.ui.dialogs.base import Dialog
from ct_tui.ui.dialogs.choice import Choice, ChoiceDialog, ListDialog
from ct_tui.ui.dialogs.form import TickBox
from ct_tui.ui.keys import dialog_key
from ct_tui.ui.widgets.line_area import LineArea
from ct_tui.ui.widgets.prose import Prose, plain
from ct_tui.ui.widgets.sentence_list import SentenceList

_REST_SECONDS = 0.3
_ROWS_BESIDE_SENTENCES = 20
_FRAME_CELLS = 5
_WORDS_TO_COME = "…"  # stands in for an empty line, so that a file's cautions show before any typing


def _number_of(place: Destination) -> int | None:
    return None if place.is_named else FILE_NUMBERS[place.target, place.layer]


class PlaceButton(RadioButton):
    """The mark itself changes, since colour is never the only signal."""

    def render(self) -> Content:
        return Content.assemble("(•) " if self.value else "( ) ", self.label)

    async def on_click(self, event: Click) -> None:
        """A click on the chosen button changes nothing, yet `more…` must open its list again."""
        if self.value:
            event.prevent_default()
            await self.run_action("screen.choose_again")


class Places(RadioSet):
    """An arrow chooses at once, since `enter` saves and would otherwise pass over the button under the cursor."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,down", "screen.step_place(1)", show=False),
        Binding("left,up", "screen.step_place(-1)", show=False),
        Binding("space", "screen.choose_again", show=False),
    ]

    def press(self, number: int) -> None:
        self.query(RadioButton)[number].value = True


class Notes(VerticalScroll):
    def allow_focus(self) -> bool:
        """`tab` stops here only if there is more to read."""
        return self.max_scroll_y > 0


class YourRuleDialog(Dialog[bool]):
    AUTO_FOCUS = "LineArea"
    BINDINGS: ClassVar[list[BindingType]] = [
        dialog_key("enter", "save", "do-save", priority=True),
        dialog_key("down", "pick", "do-pick", priority=True),
        dialog_key("space", "tick", "do-tick", priority=True),
        dialog_key("tab", "app.focus_next", "do-next", priority=True),
        dialog_key("shift+tab", "app.focus_previous", priority=True),
        dialog_key("ctrl+l", "clear", "do-clear", priority=True),
    ]

    def __init__(
        self,
        form: RuleForm,
        preview: Callable[[RuleAnswer], Awaitable[Sequence[Reason]]],
        save: Callable[[RuleAnswer], Awaitable[object]],
    ) -> None:
        """`preview` gives the outcomes of an answer. It and `save` raise a refusal, which leaves the dialog open."""
        tr = self.app.tr
        super().__init__(tr("your-rule-title", title=title(form.lesson, tr)))
        self._form = form
        self._preview = preview
        self._save = save
        self._to = form.start.to
        self._usual = [None, *(each for each in form.places if each.layer is Layer.PROJECT and not each.is_named)]
        self._picking = Picking(sentences_of(form.lesson), form.start.words)
        self._area = LineArea(form.start.words, placeholder=tr("your-rule-empty"))
        self._cost = Prose([cost_line(form.start.words, tr)], id="cost")
        width = min(ListDialog.WIDTH, self.app.size.width * 96 // 100) - _FRAME_CELLS
        self._sentences = SentenceList(self._picking, width)
        self._story = TickBox(plain(tr("archive-story", tokens=f"{form.story_tokens:,}")), compact=True)
        self._notes = Prose()
        self._was_refused = False
        self.set_class(self._sentences.rows_at_first + _ROWS_BESIDE_SENTENCES > self.app.size.height, "-long")

    def body(self) -> Iterable[Widget]:
        tr = self.app.tr
        yield self._area
        yield self._cost
        yield self._sentences
        if self._form.places:
            names = [place_name(place, tr) if place else tr("publish-nowhere") for place in self._usual]
            names.append(tr("publish-more"))
            buttons = [PlaceButton(plain(name), number == self._button) for number, name in enumerate(names)]
            yield Horizontal(Label(tr("publish-to")), Places(*buttons, compact=True), id="places")
        if self._form.story_tokens:
            yield self._story
        yield Notes(self._notes)

    @property
    def _button(self) -> int:
        """The number of the button that stands for the chosen file. The last is `more…`."""
        return self._usual.index(self._to) if self._to in self._usual else len(self._usual)

    @property
    def _answer(self) -> RuleAnswer:
        return RuleAnswer(self._area.text, self._to, self._story.value)

    async def show_notes(self) -> None:
        """Say what saving would do now, or why it would be refused."""
        tr = self.app.tr
        answer = self._answer
        lines = []
        outcomes: Sequence[Reason] = ()
        refusal = ""
        try:
            outcomes = await self._preview(answer._replace(words=answer.words.strip() or _WORDS_TO_COME))
        except CtError as error:
            refusal = tr.reason(error.reason)
        if refusal or self._was_refused:
            self.status.tell(refusal, "bad")  # where saving's own refusal goes, so that it never shows twice
        self._was_refused = bool(refusal)
        if answer.to not in self._usual and answer.to:
            lines.append(line(f"{tr('publish-to')} {place_name(answer.to, tr)}"))
        lines += note_lines(self._form, outcomes, tr)
        self._notes.show(lines)
        for outcome in outcomes:
            if outcome.code == "shortened":  # now with these words, where the first figure was a guess
                self._story.label = plain(tr("archive-story", tokens=outcome.values["tokens"]))

    @work(exclusive=True)
    async def _show_notes_at_rest(self) -> None:
        await asyncio.sleep(_REST_SECONDS)
        await self.show_notes()

    def on_mount(self) -> None:
        self._notes_before_next_key()

    def _notes_before_next_key(self) -> None:
        """Keys wait for a flow, so that `enter` cannot overtake the cautions of a choice."""
        self.app.start(self.show_notes())

    def on_text_area_changed(self) -> None:
        self._cost.show([cost_line(self._area.text, self.app.tr)])
        if not self._area.text.strip():
            were_ticked = self._picking.ticked
            self._picking.ticked = set()
            self._sentences.redraw(*were_ticked)
        self._show_notes_at_rest()

    def on_option_list_option_selected(self, message: OptionList.OptionSelected) -> None:
        self._toggle(message.option_index)

    def _toggle(self, number: int) -> None:
        self._area.start_from(self._picking.toggle(number, self._area.text))
        self._sentences.redraw(number)

    def on_checkbox_changed(self) -> None:
        self._notes_before_next_key()

    def on_radio_set_changed(self, message: RadioSet.Changed) -> None:
        if message.index != self._button:  # a click
            self._choose(message.index)

    def action_step_place(self, step: int) -> None:
        """Take an arrow here, since the buttons' own message could arrive after the `enter` that follows it."""
        self._choose((self._button + step) % (len(self._usual) + 1))

    def _choose(self, button: int) -> None:
        if button == len(self._usual):
            self.app.start(self._choose_among_more())
            return
        self._to = self._usual[button]
        self.query_one(Places).press(button)
        self._notes_before_next_key()

    def action_choose_again(self) -> None:
        if self._to not in self._usual:
            self.app.start(self._choose_among_more())

    async def _choose_among_more(self) -> None:
        tr = self.app.tr
        places = self._form.places
        choices = [Choice(place, line(place_name(place, tr)), number=_number_of(place)) for place in places]
        first_other = next(index for index, place in enumerate(places) if place not in self._usual)
        chosen: Destination | None = await self.app.ask(ChoiceDialog(tr("publish-to"), choices, start=first_other))
        self._to = chosen or self._to
        self.query_one(Places).press(self._button)
        await self.show_notes()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "pick":
            return self.focused is self._area
        if action == "tick":
            return self.focused in (self._sentences, self._story)
        return action != "copy"  # the text area has its own

    def on_descendant_focus(self) -> None:
        self.refresh_bindings()

    def has_unsaved_text(self) -> bool:
        return self._area.text not in ("", self._form.start.words)

    def action_pick(self) -> None:
        if self._area.navigator.is_last_wrapped_line(self._area.cursor_location):
            self.set_focus(self._sentences)
        else:
            self._area.action_cursor_down()

    def action_tick(self) -> None:
        if self.focused is self._story:
            self._story.toggle()
            self._notes_before_next_key()
        else:
            self._toggle(self._sentences.highlighted or 0)

    def action_clear(self) -> None:
        self._area.clear()

    def action_save(self) -> None:
        self.close_once_saved(self._save(self._answer), True)
