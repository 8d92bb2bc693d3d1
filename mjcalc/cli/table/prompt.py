"""Reading one line with prompt_toolkit, between two pages that are redrawn at each keystroke."""

import sys
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager

from prompt_toolkit.application import Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import ANSI
from prompt_toolkit.history import History, InMemoryHistory
from prompt_toolkit.input import create_input
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import (
    BufferControl,
    ConditionalContainer,
    FormattedTextControl,
    HSplit,
    Layout,
    Window,
)
from prompt_toolkit.layout.menus import MultiColumnCompletionsMenu
from prompt_toolkit.layout.processors import BeforeInput
from prompt_toolkit.output import ColorDepth, create_output
from prompt_toolkit.output.vt100 import Vt100_Output
from prompt_toolkit.styles import DummyStyleTransformation

from mjcalc.cli.output import screen_of
from mjcalc.cli.table.commands import prompt_formatter
from mjcalc.cli.table.pages import PROMPT_MARK
from mjcalc.talk.line import LONGEST_LINE
from mjcalc.views.page import Page
from mjcalc.views.screen import has_tamil

_ROWS_KEPT_FOR_INPUT = 4  # For the line, and the start of its preview.
_REFRESH_SECONDS = 0.5  # How often to look for entries that were made elsewhere.


class PromptScreen:
    """What a prompt shows, and which lines it accepts. Each kind of question subclasses this."""

    def page_above(self) -> Page:
        return []

    def page_below(self, text: str) -> Page:
        return []

    def accepts(self, buffer: Buffer) -> bool:
        """Return whether Enter accepts the line. If not, the line stays to be fixed."""
        return True

    def completions(self, text: str) -> list[str]:
        """Return the words that Tab offers for the end of this text."""
        return []

    def on_clear(self) -> None:
        """Called when the line becomes empty."""


class _ScreenCompleter(Completer):
    def __init__(self, screen: PromptScreen) -> None:
        self._screen = screen

    def get_completions(self, document: Document, _: CompleteEvent) -> Iterable[Completion]:
        text = document.text_before_cursor
        start = -len(text.rpartition(" ")[2])
        return [Completion(word, start) for word in self._screen.completions(text)]


class _Panel:
    """A window for a page. One taller than `rows` loses its top, as questions come last."""

    def __init__(self, page: Callable[[], Page], rows: Callable[[], int] = lambda: 0) -> None:
        self._page, self._rows = page, rows
        self.text = ""  # As it was last drawn.
        window = Window(FormattedTextControl(self._draw), wrap_lines=True, dont_extend_height=True)
        self.container = ConditionalContainer(window, Condition(lambda: bool(page())))

    def _draw(self) -> ANSI:
        screen = screen_of(sys.stderr)
        # The last column is left free, as prompt_toolkit does on some terminals.
        narrower = screen._replace(width=screen.width - 1)
        lines = narrower.render(prompt_formatter().page(self._page())).splitlines()
        # Without a space after it, prompt_toolkit draws a vowel sign that ends a line twice.
        self.text = "\n".join(f"{line} " for line in lines[-max(self._rows(), 0) :])
        return ANSI(self.text)


class _RedrawTamilWhole(DummyStyleTransformation):
    """Has prompt_toolkit redraw everything when text with Tamil in it changes.

    It usually rewrites only the columns that changed, but it may disagree with the terminal about
    which column a Tamil letter is in. A new hash is its public way to ask for a whole redraw.
    """

    def __init__(self, text: Callable[[], str]) -> None:
        self._text = text

    def invalidation_hash(self) -> str:
        return text if has_tamil(text := self._text()) else ""


class Prompt:
    """A line editor. It draws on stderr and erases itself, so stdout is the evening's record."""

    def __init__(self) -> None:
        self._input = create_input()
        self._output = create_output(stdout=sys.stderr)
        if isinstance(self._output, Vt100_Output):
            self._output.enable_cpr = False  # Nothing here needs to know where the cursor is.
        self._pasted: deque[str] = deque()
        self._history = InMemoryHistory()

    def buffering_keys(self) -> AbstractContextManager[None]:
        """Return a context in which keys typed between two lines wait, unseen, for the next."""
        return self._input.raw_mode()

    def normal_input(self) -> AbstractContextManager[None]:
        """Return a context in which a command can ask questions of its own."""
        return self._input.cooked_mode()

    def line(self, screen: PromptScreen, start: str = "") -> str:
        """Return a line of table talk. Ctrl-C clears it, and Ctrl-D raises `EOFError`."""
        start = start or (self._pasted.popleft() if self._pasted else "")
        text = self._read(screen, start, self._history, is_answer=False) or ""
        if text.strip():
            self._history.append_string(text)
        return text

    def answer(self, screen: PromptScreen) -> str | None:
        """Return an answer, or None for Ctrl-C on an empty line. Ctrl-D raises `EOFError`."""
        return self._read(screen, "", InMemoryHistory(), is_answer=True)

    def _read(
        self, screen: PromptScreen, start: str, history: History, *, is_answer: bool
    ) -> str | None:
        buffer = Buffer(
            document=Document(start),
            multiline=False,
            history=history,
            completer=_ScreenCompleter(screen),
        )
        buffer.on_text_changed += lambda changed: None if changed.text else screen.on_clear()
        line = BufferControl(buffer, input_processors=[BeforeInput(PROMPT_MARK)])
        above = _Panel(
            screen.page_above, lambda: self._output.get_size().rows - _ROWS_KEPT_FOR_INPUT
        )
        below = _Panel(lambda: screen.page_below(buffer.text))

        def all_text() -> str:
            return above.text + buffer.text + below.text

        rows = [
            above.container,
            Window(line, wrap_lines=True, dont_extend_height=True),
            MultiColumnCompletionsMenu(show_meta=False),
            below.container,
            # The cursor finds its way back from an empty row, but not from the end of Tamil words.
            ConditionalContainer(Window(height=1), Condition(lambda: has_tamil(all_text()))),
        ]
        application = Application[str | None](
            Layout(HSplit(rows), line),
            key_bindings=self._keys(screen, buffer, is_answer=is_answer),
            color_depth=None if screen_of(sys.stderr).colour else ColorDepth.MONOCHROME,
            style_transformation=_RedrawTamilWhole(all_text),
            erase_when_done=True,
            refresh_interval=_REFRESH_SECONDS,
            input=self._input,
            output=self._output,
        )
        return application.run()

    def _keys(self, screen: PromptScreen, buffer: Buffer, *, is_answer: bool) -> KeyBindings:
        keys = KeyBindings()

        @keys.add("enter")
        def _enter(event: KeyPressEvent) -> None:
            buffer.complete_state = None
            if screen.accepts(buffer):
                event.app.exit(result=buffer.text)
            else:
                self._output.bell()  # The scorer's eyes may be back on the tiles.

        @keys.add("c-c")
        @keys.add(Keys.SIGINT)
        def _clear(event: KeyPressEvent) -> None:
            if is_answer and not buffer.text:
                event.app.exit(result=None)
            self._pasted.clear()
            buffer.document = Document()

        @keys.add("c-d", filter=Condition(lambda: not buffer.document.text_after_cursor))
        def _leave(event: KeyPressEvent) -> None:
            event.app.exit(exception=EOFError())

        @keys.add(Keys.BracketedPaste)
        def _paste(event: KeyPressEvent) -> None:
            """Several lines come up one at a time, each for its own Enter."""
            first, *rest = [line for line in event.data.splitlines() if line.strip()] or [" "]
            buffer.insert_text(first[: LONGEST_LINE + 1])  # Enough to be refused.
            self._pasted.extend(line[: LONGEST_LINE + 1] for line in rest)

        return keys
