"""Pictures as cameras and editors save them."""

import io

from PIL import ExifTags, Image
from pillow_heif import register_heif_opener

RED, BLUE = (220, 30, 30), (30, 30, 220)
GONE = "0" * 32

register_heif_opener()


def halves(size=(64, 32)):
    """Red on the left, and blue on the right."""
    image = Image.new("RGB", size, BLUE)
    image.paste(RED, (0, 0, size[0] // 2, size[1]))
    return image


def saved(image=None, format="JPEG", **options):
    file = io.BytesIO()
    (image or halves()).save(file, format, **options)
    return file.getvalue()


def camera_exif(orientation=1):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Make] = orientation, "PRIVATE maker"
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSLatitude: (51.0, 30.0, 0.0)}
    return exif.tobytes()


def upload(club, content=None, expect=201, **more):
    return club.post(
        f"{club.c}/pictures", expect=expect, data=saved() if content is None else content, **more
    )


def fetch(club, id, **query):
    return club.send("GET", f"{club.c}/pictures/{id}", query=query)
