"""Pictures from outside: an upload, or one in an archive."""

import io
import subprocess
import sys
import threading
from collections.abc import Iterator
from typing import IO

import msgspec
from PIL import Image

from app.files.limits import MIB, too_large, unreadable
from app.files.pictures import shrinking
from app.files.pictures.shrinking import OUT_OF_MEMORY, SIDE, Shrunk, thumbnail_of

MAX_PICTURE = 32 * MIB
MAX_MEMORY = 600 * MIB
PATIENCE = 30

_ONE_AT_A_TIME = threading.Lock()
_BARE = ([b"VP8 "], [b"VP8X", b"ALPH", b"VP8 "])


def read_upload(file: IO[bytes]) -> Shrunk:
    """`file` is on disk. Another process decodes it, so that no file can crash, stall or swell the server."""
    file.seek(0)
    command = [sys.executable, "-P", shrinking.__file__, str(MAX_MEMORY)]
    try:
        with _ONE_AT_A_TIME:
            done = subprocess.run(
                command, stdin=file, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, timeout=PATIENCE
            )
    except subprocess.TimeoutExpired:
        raise too_large(f"The picture takes over {PATIENCE} seconds to read. Send a smaller one.") from None
    if done.returncode == OUT_OF_MEMORY:
        raise too_large(f"The picture takes over {MAX_MEMORY // MIB} MiB of memory. Send a smaller one.")
    if done.returncode:
        raise unreadable("The picture could not be read. It may be damaged.")
    answer: Shrunk | tuple[str, bool] = msgspec.msgpack.decode(done.stdout, type=Shrunk | tuple[str, bool])
    if isinstance(answer, Shrunk):
        return answer
    why, is_size = answer
    raise too_large(why) if is_size else unreadable(why)


def read_kept(content: bytes) -> Shrunk | None:
    """None unless it is what an upload becomes. It is not encoded again, which would blur it each time."""
    if int.from_bytes(content[4:8], "little") + 8 != len(content) or list(_chunks(content)) not in _BARE:
        return None
    try:
        image = Image.open(io.BytesIO(content), formats=["WEBP"])
        if max(image.size) > SIDE:
            return None
        image.load()
    except (OSError, EOFError, Image.DecompressionBombError):
        return None
    return Shrunk(image.width, image.height, content, thumbnail_of(image))


def _chunks(webp: bytes) -> Iterator[bytes]:
    """The names of the first few. Pillow passes over those that it does not know."""
    at = 12
    for _ in range(4):
        if at < len(webp):
            yield webp[at : at + 4]
            size = int.from_bytes(webp[at + 4 : at + 8], "little")
            at += 8 + size + size % 2
