"""A command never falls silent, and its line of progress never gets in the way of its results."""

import io
import sys
import threading

from neuropro.cli import status
from neuropro.engine.kernels import compiling


class Screen(io.StringIO):
    def __init__(self, terminal=True):
        super().__init__()
        self.terminal, self.written = terminal, threading.Condition()

    def isatty(self):
        return self.terminal

    def write(self, text):
        with self.written:
            self.written.notify_all()
            return super().write(text)

    def shows(self, text):
        with self.written:
            return self.written.wait_for(lambda: text in self.getvalue(), 30)

    def lines(self):
        """As they stand, once each carriage return has done its work."""
        lines = []
        for written in self.getvalue().split("\n"):
            line = ""
            for part in written.split("\r"):
                line = part + line[len(part) :]
            lines.append(line.strip())
        return lines


def test_a_terminal_follows_each_stage_and_keeps_only_the_results(monkeypatch):
    screen = Screen()
    monkeypatch.setattr(sys, "stderr", screen)
    monkeypatch.setattr(sys, "stdout", screen)
    with status.watching():
        assert screen.shows("Working")
        with status.stage("Saving a.csv…") as progress:
            progress(0.25)
            assert screen.shows("Saving a.csv: 25%")
            print("a result")
        monkeypatch.setattr(compiling, "now", True)
        assert screen.shows("Preparing the calculations")
    assert screen.lines() == ["a result", ""]


def test_a_log_gets_whole_lines(monkeypatch):
    log = Screen(terminal=False)
    monkeypatch.setattr(sys, "stderr", log)
    monkeypatch.setattr(status, "LOG_PAUSE", 0.01)
    with status.stage("Opening a.csv…") as progress:
        progress(0.5)
        with status.watching():
            assert log.shows("\n")
    assert set(log.getvalue().splitlines()) == {"Opening a.csv: 50%"}
