"""Commands that show something and change no learnings."""

from collections.abc import Iterator
from datetime import date
from functools import partial
from pathlib import Path
from typing import TypeVar

from textual.app import SuspendNotSupported
from textual.command import CommandPalette

from ct_tui.analysis.evidence import Evidence
from ct_tui.analysis.report import summarise
from ct_tui.messages import LANGUAGES, Translator
from ct_tui.model.errors import Refused
from ct_tui.present import entries as show
from ct_tui.present.lines import Line, Span, line, muted
from ct_tui.present.prose import block, plain_title
from ct_tui.present.report import markdown
from ct_tui.rules.queue import Sprint
from ct_tui.store.editor import editor_command, run_editor
from ct_tui.ui.desk import Desk
from ct_tui.ui.dialogs.choice import Choice, Option
from ct_tui.ui.dialogs.form import Answers, Form, Text
from ct_tui.ui.dialogs.help import help_lines
from ct_tui.ui.dialogs.match import MatchDialog
from ct_tui.ui.dialogs.reader import Reader
from ct_tui.ui.tabs.health import Concern
from ct_tui.ui.themes import DARK, LIGHT

T = TypeVar("T")


def evidence_option(item: Evidence, words: Translator, value: T) -> Option[T]:
    relation = muted(words("relation-counted" if item.counted else f"relation-{item.relation}") + " ")
    quote = line(muted(f"“{plain_title(item.quote)}”")) if item.quote else None
    return Option(value, line(*show.evidence_label(item, words), right=(relation,)), quote)


async def run_evidence(desk: Desk, number: str = "") -> None:
    entry = desk.entry()
    items = desk.insight().evidence(entry)
    if not items:
        raise Refused("evidence-none")
    if number or len(items) == 1:
        await show_order(desk, items[min(int(number or 0), len(items) - 1)])
        return
    options = [evidence_option(item, desk.words, item) for item in items]
    title = f"{entry.ref} · {desk.words('evidence')}"
    await desk.ask(Choice(desk, title, options, peek=partial(show_order, desk), only_peeks=True))


async def show_order(desk: Desk, item: Evidence) -> None:
    if item.path is None:
        raise Refused("no-such-order", order=item.id)
    text = await desk.backstage.in_turn(partial(desk.workspace.orders.read_order, item.path))
    rows = text.split("\n")
    column = len(str(len(rows)))

    def numbered(width: int) -> Iterator[Line]:
        for number, row in enumerate(rows, 1):
            quoted = number == item.line > 1
            style = "warn" if quoted else "heading" if row.startswith("#") else ""
            gutter = Span(f"{number:>{column}}{'▶' if quoted else ' '} ", "warn" if quoted else "faint")
            yield line(gutter, Span(row[:4000].expandtabs(4), style), hang=column + 2)

    await desk.ask(Reader(desk, f"{item.id} · {item.path.name}", numbered, start=max(0, item.line - 4)))


async def run_match(desk: Desk) -> None:
    insight = desk.insight()
    ref = await desk.ask(MatchDialog(desk, insight))
    if entry := desk.board.snapshot.by_ref.get(ref or ""):
        desk.view.go_to(entry)


async def run_since(desk: Desk) -> None:
    words, board = desk.words, desk.board
    fields = [Text("since", words("form-since"), board.sprint.label if board.sprint else "")]

    async def start(answers: Answers) -> None:
        since = answers["since"]
        board.sprint = await desk.backstage.in_turn(partial(desk.workspace.sprint, since)) if since else None

    if not await desk.ask(Form(desk, words("key-since"), fields, start, [line(muted(words("since-intro")))])):
        return
    await desk.reload()
    desk.view.open_tab("review")
    desk.view.rows.jump(to_end=False)
    desk.view.moved()


async def run_report(desk: Desk) -> None:
    board, sprint = desk.board, desk.board.sprint or Sprint("", date.min)
    report = summarise(board.snapshot, sprint, board.queue)
    text = "\n".join(markdown(report, sprint, board.roots.name, desk.workspace.clock().date(), desk.words))
    if await desk.ask(Reader(desk, desk.words("key-report"), partial(block, text), {"y": "copy"})):
        desk.app.copy_to_clipboard(text)
        desk.say("copied", "good", refs=desk.words("key-report"))


def run_copy(desk: Desk) -> None:
    entries = desk.targets()
    desk.app.copy_to_clipboard("\n\n".join(entry.text for entry in entries))
    desk.say("copied", "good", refs=[entry.ref for entry in entries])


def run_edit(desk: Desk) -> None:
    command = editor_command(*_place_to_edit(desk))
    try:
        with desk.app.suspend():
            run_editor(command)
    except SuspendNotSupported:
        raise Refused("cannot-suspend") from None
    desk.files_changed(True)


def _place_to_edit(desk: Desk) -> tuple[Path, int]:
    row, insight = desk.view.row, desk.board.insight
    if row and not row.entry and isinstance(row.item, Concern):
        _, item, notice = row.item
        if notice:
            return notice.path, notice.line or 1
        for order in insight.index.citing.get(item.ref, [])[:1] if item and insight else []:
            assert item is not None
            return order.path, order.mentions[item.ref].line
    entry = desk.entry()
    return entry.path, entry.place.line


async def run_help(desk: Desk) -> None:
    await desk.ask(Reader(desk, desk.words("key-help"), partial(help_lines, desk.view.keymap, desk.words)))


def run_palette(desk: Desk) -> None:
    desk.app.push_screen(CommandPalette(placeholder=desk.words("palette-placeholder"), id="--command-palette"))


def run_theme(desk: Desk) -> None:
    desk.app.theme = LIGHT.name if desk.app.current_theme.dark else DARK.name


def run_language(desk: Desk) -> None:
    desk.words.language = next(language for language in LANGUAGES if language != desk.words.language)
    desk.view.say("")
    desk.view.rebuild()


def run_quit(desk: Desk) -> None:
    desk.app.exit()
