"""Threads and timers that move only when a test tells them to, so that a run depends on nothing but its seed."""

import threading

from PySide6.QtCore import QTimer
from shiboken6 import isValid

from neuropro.gui import jobs, workspace
from neuropro.gui.messages import guarded

NEVER = 10**9  # milliseconds


class Turns:
    """A task's thread runs during its turn alone, which lasts until it reports progress or ends."""

    def __init__(self, task):
        self.given, self.returned = threading.Semaphore(0), threading.Semaphore(0)
        self.ended, work = False, task.work

        def work_in_turns():
            self.given.acquire()
            try:
                return work()
            finally:
                self.ended = True
                self.returned.release()

        task.work = work_in_turns
        task.thread.turns = self

    def give(self):
        self.given.release()
        assert self.returned.acquire(timeout=180), "a task neither reports nor ends"

    def give_back(self):
        self.returned.release()
        self.given.acquire()


class Lockstep:
    def __init__(self, monkeypatch):
        self.tasks, self.timers = [], {}
        start_timer, set_interval = QTimer.start, QTimer.setInterval

        def call(workers, work, done=lambda _: None, failed=jobs.report):
            task = jobs.Task(work, done, failed)
            self.tasks.append((workers, task, Turns(task)))
            workers.tasks.append(task)
            task.thread.start()
            return task

        def checkpoint():
            threading.current_thread().turns.give_back()
            jobs.checkpoint()

        def start(timer, *_):
            self.timers[timer] = None
            start_timer(timer, NEVER)

        monkeypatch.setattr(jobs.Workers, "call", call)
        monkeypatch.setattr(jobs.Workers, "wait", lambda workers, title, work, **_: work())
        monkeypatch.setattr(workspace, "checkpoint", checkpoint)
        monkeypatch.setattr(QTimer, "start", start)
        monkeypatch.setattr(QTimer, "setInterval", lambda timer, _: set_interval(timer, NEVER))

    def give_turn(self, index=0):
        """To one task. If it ends, its result is delivered."""
        workers, task, turns = self.tasks[index]
        turns.give()
        if turns.ended:
            task.thread.join()
            del self.tasks[index]
            workers.tasks.remove(task)
            guarded(task.deliver)()

    def finish(self):
        while self.tasks:
            self.give_turn()

    def tick(self):
        """Every running timer fires once."""
        self.timers = {timer: None for timer in self.timers if isValid(timer) and timer.isActive()}
        for timer in list(self.timers):
            if isValid(timer) and timer.isActive():
                if timer.isSingleShot():
                    timer.stop()
                timer.timeout.emit()
