"""Signals that ask the process to end, noted so that work can be saved first."""

import signal
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

_NAMES = ("SIGTERM", "SIGHUP", "SIGINT", "SIGBREAK")


@contextmanager
def noting_signals(requests: list[int]) -> Iterator[None]:
    """Adds those that arrive to `requests`. Ctrl+C's is raised afterwards, as it would be."""
    numbers = [getattr(signal, name) for name in _NAMES if hasattr(signal, name)]
    with ExitStack() as stack:
        for number in numbers if threading.current_thread() is threading.main_thread() else ():
            if (before := signal.getsignal(number)) is not signal.SIG_IGN:  # As under nohup.
                signal.signal(number, lambda number, _: requests.append(number))
                stack.callback(signal.signal, number, before or signal.SIG_DFL)
        yield
    if signal.SIGINT in requests:
        raise KeyboardInterrupt
