"""A picture turned upright, scaled down and encoded anew from its pixels alone.

Run as a program, it reads one from standard input, and writes a `Shrunk` or else why it is refused.
Its argument is the memory that it may take. It imports nothing else of the tracker's, to start quickly.
"""

import io
import os
import struct
import sys
import threading
import time
from contextlib import suppress
from typing import IO

import msgspec
import psutil
from PIL import ExifTags, Image, ImageCms, ImageOps, UnidentifiedImageError

SIDE = 2048
THUMBNAIL_SIDE = 480
# A camera's formats take less memory for each pixel. JPEG's decoder also reads MPO.
MEGAPIXELS = {"JPEG": 65, "HEIF": 52, "PNG": 25, "WEBP": 25}
OUT_OF_MEMORY = 3

_ORIENTATION = ExifTags.Base.Orientation


class Shrunk(msgspec.Struct, frozen=True):
    """Both are WebP files."""

    width: int
    height: int
    content: bytes
    thumbnail: bytes


class UnfitPicture(Exception):
    """Its arguments are the reason, and whether that is its size."""


def shrink(file: IO[bytes]) -> Shrunk:
    # Only the process that decodes needs this large library.
    from pillow_heif import register_heif_opener

    register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
    try:
        image = _pixels(Image.open(file, formats=list(MEGAPIXELS)))
    except UnidentifiedImageError:
        raise UnfitPicture(
            "That is not a JPEG, HEIC, PNG or WebP picture, or it is damaged.", False
        ) from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError):
        raise UnfitPicture("The picture is damaged or cut short.", False) from None
    return Shrunk(image.width, image.height, _encoded(image), thumbnail_of(image))


def thumbnail_of(image: Image.Image) -> bytes:
    image.thumbnail((THUMBNAIL_SIDE, THUMBNAIL_SIDE))
    return _encoded(image)


def _pixels(image: Image.Image) -> Image.Image:
    (width, height), most = image.size, MEGAPIXELS.get(image.format or "", MEGAPIXELS["JPEG"])
    if width * height > most * 1_000_000:
        why = f"The picture is {width:,} by {height:,} pixels. The limit for its format is {most} megapixels."
        raise UnfitPicture(why, True)
    # A JPEG can be decoded at a half, a quarter or an eighth of its size.
    scale = SIDE / max(width, height)
    image.draft(None, (int(width * scale) or 1, int(height * scale) or 1))
    image.load()
    orientation, profile = 1, image.info.get("icc_profile")
    # Damaged EXIF data or a damaged profile is passed over, as a browser would.
    with suppress(SyntaxError, ValueError, struct.error):
        orientation = image.getexif().get(_ORIENTATION, 1)
    if image.mode == "I;16":
        image = image.point(lambda value: value / 257).convert("L")
    mode = "RGBA" if image.has_transparency_data else "RGB"
    if mode == "RGBA" or image.mode in ("1", "P"):
        image = image if image.mode == mode else image.convert(mode)
    image.thumbnail((SIDE, SIDE), reducing_gap=1.5)
    if profile:
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, io.BytesIO(profile), srgb, outputMode=mode) or image
    bare = Image.frombytes(mode, image.size, image.convert(mode).tobytes())
    bare.getexif()[_ORIENTATION] = orientation
    return ImageOps.exif_transpose(bare)


def _encoded(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "WEBP", quality=80, method=2)
    return file.getvalue()


def _watch_memory(most: int) -> None:
    """Only Linux could be asked to set the limit itself."""
    process = psutil.Process()
    while process.memory_info().rss < most:
        time.sleep(0.005)
    os._exit(OUT_OF_MEMORY)


if __name__ == "__main__":
    threading.Thread(target=_watch_memory, args=[int(sys.argv[1])], daemon=True).start()
    # `MEGAPIXELS` is the limit, and its refusal gives the size.
    Image.MAX_IMAGE_PIXELS = None
    try:
        sys.stdout.buffer.write(msgspec.msgpack.encode(shrink(sys.stdin.buffer)))
    except UnfitPicture as unfit:
        sys.stdout.buffer.write(msgspec.msgpack.encode(unfit.args))
    except MemoryError:
        sys.exit(OUT_OF_MEMORY)
