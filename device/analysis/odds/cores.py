"""Spreads a simulation over the machine's cores."""

import multiprocessing
import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager

from quartermaster.device.analysis.odds.simulation import Spread

_MOST = 16


@contextmanager
def all_cores() -> Iterator[Spread]:
    """Not for a process with threads, such as the daemon: it may fork."""
    # Ctrl-C is the parent's to handle, or each worker would print a traceback.
    deaf = (signal.SIGINT, signal.SIG_IGN)
    with multiprocessing.Pool(min(os.cpu_count() or 1, _MOST), signal.signal, deaf) as pool:
        yield pool.imap
