"""python -m benchmarks.pictures: the memory and processor time that large pictures take, on Linux."""

import io
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

from PIL import Image
from pillow_heif import register_heif_opener

from app.files.pictures import shrinking
from app.files.pictures.reading import MAX_MEMORY

_QUICK = {"enc_params": {"preset": "ultrafast"}, "tile_size": 512}
CASES: dict[str, tuple[str, str, tuple[int, int], dict[str, Any]]] = {
    "JPEG, 12 megapixels": ("JPEG", "RGB", (4032, 3024), {}),
    "JPEG, 48 megapixels": ("JPEG", "RGB", (8064, 6048), {}),
    "JPEG, 64 megapixels, progressive CMYK": ("JPEG", "CMYK", (9248, 6936), {"progressive": True}),
    "HEIC, 48 megapixels": ("HEIF", "RGB", (8064, 6048), _QUICK),
    "PNG, 25 megapixels, transparent": ("PNG", "RGBA", (5000, 5000), {"compress_level": 1}),
    "WebP, 25 megapixels, transparent": ("WEBP", "RGBA", (5000, 5000), {"method": 0}),
    "PNG, one pixel wide": ("PNG", "RGBA", (1, 25_000_000), {"compress_level": 1}),
}


def made(name: str) -> bytes:
    register_heif_opener()
    format, mode, size, options = CASES[name]
    file = io.BytesIO()
    noise = Image.merge(mode, [Image.effect_noise((200, 150), 60) for _ in mode])
    noise.resize(size, Image.Resampling.NEAREST).save(file, format, **options)
    return file.getvalue()


def main() -> None:
    # A child's peak starts at its parent's, so the files are made elsewhere.
    with ProcessPoolExecutor(1) as maker, tempfile.TemporaryDirectory() as folder:
        for name in CASES:
            (path := Path(folder, "picture")).write_bytes(maker.submit(made, name).result())
            with path.open("rb") as file:
                command = [sys.executable, "-P", shrinking.__file__, str(MAX_MEMORY)]
                child = subprocess.Popen(command, stdin=file, stdout=subprocess.PIPE)
            size = len(child.stdout.read()) if child.stdout else 0
            _, status, used = os.wait4(child.pid, 0)
            outcome = "stopped" if status else f"{size / 1024:,.1f} KiB kept"
            print(
                f"{name}: {used.ru_maxrss / 1024:.0f} MiB, {used.ru_utime + used.ru_stime:.1f} s, {outcome}"
            )


if __name__ == "__main__":
    main()
