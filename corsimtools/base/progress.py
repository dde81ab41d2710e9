"""Progress bars with the time left. They are off unless a command turns them on for a terminal."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

show_progress = ContextVar("show_progress", default=False)


@contextmanager
def progress(task: str, total: float, unit: str) -> Iterator[Callable[[float], object]]:
    """Gives a function to call with each amount done. The bar appears only once the work has taken a while."""
    if not show_progress.get() or total <= 1:
        yield lambda done: None
        return
    from tqdm import tqdm

    with tqdm(desc=task, total=total, unit=f" {unit}", unit_scale=total > 999, delay=1, leave=False) as bar:
        yield bar.update
