"""Textual's terminal driver, made to use our parser, survive stray bytes, and end cleanly when it is told to."""

import sys

from tracker.ui.input_parser import InputParser

__all__ = ["TerminalDriver"]

if sys.platform == "win32":
    from textual.drivers import win32
    from textual.drivers.windows_driver import WindowsDriver as TerminalDriver

    win32.XTermParser = InputParser
else:
    import codecs
    import io
    import os
    import signal
    from contextlib import suppress
    from select import select

    from textual.drivers.linux_driver import LinuxDriver

    _ENDING = (signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT)
    _LONGEST_WAIT = 0.1

    class _Output(io.TextIOWrapper):
        """Textual would wait for ever on its writing thread, if a closed terminal were to end that."""

        def write(self, text: str) -> int:
            with suppress(OSError):
                super().write(text)
            return len(text)

        def flush(self) -> None:
            with suppress(OSError):
                super().flush()

    class TerminalDriver(LinuxDriver):
        def start_application_mode(self) -> None:
            self._file = _Output(io.BufferedWriter(io.FileIO(2, "w", closefd=False)), "utf-8", "backslashreplace")
            super().start_application_mode()  # type: ignore[no-untyped-call]
            self._on_signals(lambda number, _: self._end(number))

        def stop_application_mode(self) -> None:
            super().stop_application_mode()
            # While we are suspended there is no screen to put back, and no running loop to do it.
            self._on_signals(signal.SIG_DFL)

        def _on_signals(self, handler: "signal._HANDLER") -> None:
            for number in _ENDING:
                if signal.getsignal(number) != signal.SIG_IGN:
                    signal.signal(number, handler)

        def _end(self, signal_number: int) -> None:
            self._loop.call_soon_threadsafe(self._app.exit, None, 128 + signal_number)

        def run_input_thread(self) -> None:
            parser, decoder = InputParser(), codecs.getincrementaldecoder("utf-8")("replace")
            while not self.exit_event.is_set():
                data = b""
                if select([self.fileno], [], [], _LONGEST_WAIT)[0]:
                    with suppress(OSError):
                        data = os.read(self.fileno, 4096)
                    if not data:
                        # The terminal has closed. Under nohup, this is the only sign of it.
                        self._end(signal.SIGHUP)
                        return
                for message in (*(parser.feed(decoder.decode(data)) if data else ()), *parser.tick()):
                    self.process_message(message)
