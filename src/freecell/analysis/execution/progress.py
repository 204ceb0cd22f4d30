"""A progress bar on standard error, with the rate and the time left."""

import sys
from time import perf_counter

from freecell.support.records import Any

# A run that ends sooner than this draws nothing, and does not pay for importing rich.
_QUIET_SECONDS = 0.2
_REDRAW_SECONDS = 0.1
_NOTEBOOK_WIDTH = 70


class ProgressBar:
    def __init__(self, done_before: int) -> None:
        self._done_before = done_before
        self._started = perf_counter()
        self._next_draw = self._started + _QUIET_SECONDS
        self._display: Any = None
        self._in_notebook = "ipykernel" in sys.modules  # There, rich's bar would need ipywidgets.

    def update(self, done: int, total: int | None) -> None:
        now = perf_counter()
        if now < self._next_draw:
            return
        self._next_draw = now + _REDRAW_SECONDS
        rate = (done - self._done_before) / (now - self._started)
        text = f"{done:,}" if total is None else f"{done:,}/{total:,}"
        text += f"  {rate:,.{0 if rate >= 100 else 1}f} deals/s"
        if total is not None and rate:
            text += f"  {format_duration((total - done) / rate)} left"
        if self._in_notebook:
            print(f"\r{text:{_NOTEBOOK_WIDTH}}", end="", file=sys.stderr, flush=True)
        else:
            self._draw(text, done, total)

    def _draw(self, text: str, done: int, total: int | None) -> None:
        if self._display is None:
            self._display = _make_display()
            self._display.add_task(text, total=total, completed=done)
            self._display.start()
        self._display.update(self._display.task_ids[0], description=text, completed=done, refresh=True)

    def close(self) -> None:
        if self._display is not None:
            self._display.stop()
        elif self._in_notebook and perf_counter() - self._started >= _QUIET_SECONDS:
            print(f"\r{'':{_NOTEBOOK_WIDTH}}\r", end="", file=sys.stderr, flush=True)


def format_duration(seconds: float) -> str:
    days, rest = divmod(round(seconds), 86400)
    clock = f"{rest // 3600}:{rest // 60 % 60:02}:{rest % 60:02}"
    return f"{days:,}d {clock}" if days else clock


def _make_display() -> Any:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

    # No thread redraws it, because workers may be forked while it is up.
    return Progress(
        BarColumn(),
        TaskProgressColumn(),
        TextColumn("{task.description}"),
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
