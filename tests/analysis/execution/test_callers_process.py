"""A run leaves the program that called it as it was."""

import multiprocessing
from concurrent.futures import Executor, Future
from pathlib import Path

import pytest

import freecell
from freecell.analysis.execution import executors
from systems import needs_posix

SCRIPT = """
import multiprocessing, pickle, signal, sys, threading
import freecell

class Mine:
    pass

def state():
    handlers = [signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)]
    return sys.modules["__main__"], handlers, signal.pthread_sigmask(signal.SIG_BLOCK, ())

def run(found):
    before = state()
    found.append(len(freecell.analyze("1-20", jobs=2, max_states=50)) == 20 and state() == before)

if __name__ == "__main__":
    multiprocessing.set_start_method(sys.argv[1])
    found = []
    run(found)
    threads = [threading.Thread(target=run, args=(found,)) for _ in range(4)]
    for thread in threads:
        thread.start()
    while any(thread.is_alive() for thread in threads):
        pickle.dumps(Mine())
        threads[0].join(0.001)
    with multiprocessing.Pool(1) as pool:
        print(found, pool.apply(signal.pthread_sigmask, (signal.SIG_BLOCK, ())))
"""


@needs_posix("signal masks")
@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_main_and_the_signals_stay_as_they_were(start, method):
    Path("script.py").write_text(SCRIPT)
    assert start("script.py", method).communicate(timeout=60) == (f"{[True] * 5} set()\n", "")


def test_another_librarys_executor_is_not_taken_for_one_machine(monkeypatch):
    class Nationwide(Executor):
        _max_workers = 1000

        def submit(self, function, *arguments):
            future = Future()
            future.set_result(function(*arguments))
            return future

    sharers, run_chunk = [], executors.run_chunk
    monkeypatch.setattr(executors, "run_chunk", lambda *given: sharers.append(given[3]) or run_chunk(*given))
    assert len(freecell.analyze("1-3", executor=Nationwide())) == 3
    assert set(sharers) == {executors.usable_cores()}
