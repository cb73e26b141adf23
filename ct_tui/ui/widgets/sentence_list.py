"""A lesson's sentences, to tick. Textual's `SelectionList` cuts each choice to one row, which would hide words."""

from textual.content import Content
from textual.widgets import OptionList

from ct_tui.present.layout import wrapped
from ct_tui.present.sentences import Picking
from ct_tui.present.your_rule import label_column, sentence_line
from ct_tui.ui.widgets.prose import content_of

_SCROLL_BAR = 2


class SentenceList(OptionList):
    def __init__(self, picking: Picking, width: int) -> None:
        self._picking = picking
        self._column = label_column(picking.sentences)
        self._width = width
        prompts = [self._prompt(number) for number in range(len(picking.sentences))]
        self.rows_at_first = sum(prompt.plain.count("\n") + 1 for prompt in prompts)
        super().__init__(*prompts, compact=True)

    def _prompt(self, number: int) -> Content:
        sentences = self._picking.sentences
        goes_on = number > 0 and sentences[number - 1].label == sentences[number].label
        drawn = sentence_line(sentences[number], number in self._picking.ticked, self._column, goes_on)
        return content_of(wrapped([drawn], max(self._width - _SCROLL_BAR, 20)))

    def redraw(self, *numbers: int) -> None:
        for number in numbers:
            self.replace_option_prompt_at_index(number, self._prompt(number))

    def on_resize(self) -> None:
        if self.size.width != self._width:
            self._width = self.size.width
            self.redraw(*range(self.option_count))

    def action_cursor_up(self) -> None:
        if self.highlighted:
            super().action_cursor_up()
        else:
            self.screen.focus_previous()

    def action_cursor_down(self) -> None:
        if self.highlighted != self.option_count - 1:
            super().action_cursor_down()
