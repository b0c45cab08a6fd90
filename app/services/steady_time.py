"""Real time that goes on through sleep, and takes no notice when the wall clock is set."""

import ctypes
import secrets
import sys
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec

# A wall clock that moves by less than this many seconds is only being kept in step.
DRIFT = 5


class Uptime(NamedTuple):
    """Two readings can be compared only if they have the same `boot`."""

    boot: str
    seconds: float


class BootOffset(msgspec.Struct, frozen=True):
    """During `boot`, steady time is `origin` plus the uptime. The wall clock was last `ahead` of that."""

    boot: str
    origin: float
    ahead: float


def system_uptime() -> Uptime:
    if sys.platform == "linux":
        seconds = time.clock_gettime(time.CLOCK_BOOTTIME)
    elif sys.platform == "darwin":
        seconds = time.clock_gettime(time.CLOCK_MONOTONIC_RAW)
    elif sys.platform == "win32":
        seconds = ctypes.WINFUNCTYPE(ctypes.c_uint64)(("GetTickCount64", ctypes.windll.kernel32))() / 1000
    else:
        # It may leave out sleep, but it never plays time that has not passed.
        seconds = time.monotonic()
    return Uptime(_boot(), seconds)


def offset_now(last: BootOffset | None, uptime: Uptime, wall: float, not_before: float) -> BootOffset:
    """A new boot has only the wall clock to start from, but never starts earlier than `not_before`."""
    if last is None or last.boot != uptime.boot:
        start = max(wall, not_before)
        return BootOffset(uptime.boot, start - uptime.seconds, wall - start)
    ahead = wall - last.origin - uptime.seconds
    return last if abs(ahead - last.ahead) < DRIFT else BootOffset(last.boot, last.origin, ahead)


@cache
def _boot() -> str:
    """Where the system does not name its boots, each process counts as one."""
    with suppress(OSError):
        return Path("/proc/sys/kernel/random/boot_id").read_text(encoding="ascii").strip()
    return secrets.token_hex(16)
