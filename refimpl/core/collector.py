"""Keeps Python's cycle collector out of the way while a tree grows.

The records of a large tree are a million small objects, all in use and none in a cycle. Searching
them for garbage again and again would take longer than making them.
"""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """Pause the collector, and leave it afterwards as it was found."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
