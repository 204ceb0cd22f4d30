"""The life of a worker process, which is a fork of its parent or a new interpreter."""

import os
import signal
import threading
from contextlib import suppress

from freecell.analysis.execution.chunks import run_chunk
from freecell.support.records import Any
from freecell.support.system import inherited_pipe, release_stop_signals, wait_for_parent

READY = "ready"


def serve_inherited(handle: int) -> None:
    serve(inherited_pipe(handle), os.getppid())


def serve(pipe: Any, parent: int) -> None:
    """Answer each message, which holds the arguments of `run_chunk`, with a chunk or an exception."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent answers Ctrl-C for all.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    release_stop_signals()
    # Want of memory, or of a thread, is as good as a death: the chunk is run again in pieces.
    with suppress(EOFError, OSError, MemoryError, RuntimeError):
        threading.stack_size(1 << 18)
        threading.Thread(target=_exit_with, args=(parent,), daemon=True).start()
        pipe.send(READY)
        while True:
            arguments = pipe.recv()
            try:
                pipe.send(run_chunk(*arguments))
            except MemoryError:
                raise
            except Exception as error:
                pipe.send(error)
    os._exit(1)


def _exit_with(parent: int) -> None:
    wait_for_parent(parent)
    os._exit(1)
