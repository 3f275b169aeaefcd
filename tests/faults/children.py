"""Real processes that start in milliseconds."""

import importlib
import multiprocessing
import traceback
from contextlib import suppress

PATIENCE = 120
_WARMED = "tests.faults.warmed"
_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload([_WARMED])


def _run(pipe, work, arguments):
    importlib.import_module(_WARMED)
    try:
        pipe.send(("returned", work(lambda news: pipe.send(("told", news)), *arguments)))
    except BaseException:  # noqa: BLE001 - pytest's own failures are no Exceptions
        pipe.send(("failed", traceback.format_exc()))


class Child:
    """Runs `work(tell, *arguments)`. What it tells is in `told`, even if it is killed just after."""

    def __init__(self, work, *arguments):
        self.told, self.ending = [], None
        self._pipe, theirs = _FORKS.Pipe(duplex=False)
        self.process = _FORKS.Process(target=_run, args=(theirs, work, arguments), daemon=True)
        self.process.start()
        theirs.close()

    def listen(self):
        assert self._pipe.poll(PATIENCE), "The child hangs."
        kind, news = self._pipe.recv()
        assert kind != "failed", news
        if kind == "told":
            self.told.append(news)
        else:
            self.ending = (news,)

    def join(self):
        with suppress(EOFError), self._pipe:
            while True:
                self.listen()
        self.process.join()

    def result(self):
        self.join()
        assert self.ending, f"The child ended with status {self.process.exitcode}."
        return self.ending[0]
