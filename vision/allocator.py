"""Settings of glibc's allocator, which by default holds on to much of the memory that pictures have used."""

import ctypes
import platform

_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8


def _set(option: int, value: int) -> None:
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(option, value)


def return_freed_memory() -> None:
    """Without this, glibc would keep up to 100 MB of one large photo. It would triple the time of a camera's frame."""
    _set(_M_MMAP_THRESHOLD, 128 * 1024)


def share_one_heap() -> None:
    """Let threads that start from now on reuse what the others have freed."""
    _set(_M_ARENA_MAX, 1)
