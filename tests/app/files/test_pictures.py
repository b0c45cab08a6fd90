"""Pictures: what is kept of an upload, who may fetch and erase one, and how archives carry them."""

import io
import json
import struct
import subprocess
import zlib
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace
from PIL import Image, ImageCms

from app.files.archives import installing
from app.files.archives.lines import Frame, Header, LineHashes, PictureLine
from app.files.pictures import reading
from app.files.pictures.shrinking import UnfitPicture, shrink
from app.services import pictures
from tests.support.club import Club
from tests.support.pages import html_of, members_browser
from tests.support.photos import BLUE, GONE, RED, camera_exif, fetch, halves, saved, upload


def kept(content):
    return Image.open(io.BytesIO(shrink(io.BytesIO(content)).content))


def near(colour):
    return pytest.approx(colour, abs=12)


def png_claiming(width, height):
    content = saved(format="PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + content[24:29]
    return content[:12] + header + struct.pack(">I", zlib.crc32(header)) + content[33:]


@pytest.mark.parametrize("format", ["JPEG", "MPO", "HEIF", "PNG", "WEBP"])
def test_a_photo_is_turned_upright_and_only_its_pixels_are_kept(format):
    second = {"save_all": True, "append_images": [halves((16, 16))]} if format == "MPO" else {}
    photo = saved(format=format, exif=camera_exif(6), xmp=b"<PRIVATE/>", comment=b"PRIVATE", **second)
    assert b"PRIVATE" in photo

    shrunk = shrink(io.BytesIO(photo + b"\0\0\0\x0ffreePRIVATE"))

    for content in (shrunk.content, shrunk.thumbnail):
        image = Image.open(io.BytesIO(content))
        # Orientation 6 is a quarter turn clockwise, which brings the left to the top.
        assert image.size == (32, 64)
        assert (image.getpixel((16, 8)), image.getpixel((16, 56))) == (near(RED), near(BLUE))
        assert b"PRIVATE" not in content
        assert not image.info.keys() & {"exif", "xmp", "icc_profile"}


@pytest.mark.parametrize(
    ("image", "format", "options", "colour"),
    [
        (Image.new("CMYK", (8, 8), (0, 255, 255, 0)), "JPEG", {}, (255, 0, 0, 255)),
        (Image.new("L", (8, 8), 100), "JPEG", {"progressive": True}, (100, 100, 100, 255)),
        (Image.new("I;16", (8, 8), 0x8080), "PNG", {}, (128, 128, 128, 255)),
        (Image.new("I;16", (8, 8), 0x8080), "HEIF", {}, (128, 128, 128, 255)),
        (Image.new("1", (8, 8), 1), "PNG", {}, (255, 255, 255, 255)),
        (Image.new("RGBA", (8, 8), (*RED, 128)), "PNG", {}, (*RED, 128)),
        (Image.new("LA", (8, 8), (100, 128)), "PNG", {}, (100, 100, 100, 128)),
        (Image.new("P", (8, 8), RED), "PNG", {"transparency": b"\x80"}, (*RED, 128)),
        (Image.new("RGB", (8, 8), RED), "JPEG", {"icc_profile": b"damaged"}, (*RED, 255)),
        (Image.new("RGB", (8, 8), RED), "JPEG", {"exif": b"Exif\0\0damaged"}, (*RED, 255)),
        (Image.new("RGB", (8, 8), RED), "PNG", {"exif": b"Exif\0\0damaged"}, (*RED, 255)),
    ],
)
def test_every_kind_of_pixel_keeps_its_colour(image, format, options, colour):
    assert kept(saved(image, format, **options)).convert("RGBA").getpixel((4, 4)) == near(colour)


def test_a_colour_profile_is_applied():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"----").replace(b"bXYZ", b"rXYZ").replace(b"----", b"bXYZ")

    assert kept(saved(icc_profile=swapped)).getpixel((8, 8)) == near(BLUE)


@pytest.mark.parametrize(
    "content",
    [
        *(saved(format=format) for format in ("GIF", "TIFF", "BMP")),
        *(saved(format=format)[:-25] for format in ("JPEG", "HEIF", "PNG", "WEBP")),
        b'<svg xmlns="http://www.w3.org/2000/svg"/>',
        b"",
    ],
    ids=len,
)
def test_another_format_or_a_cut_file_is_refused(content):
    with pytest.raises(UnfitPicture, match="damaged"):
        shrink(io.BytesIO(content))


def test_a_player_uploads_a_picture_and_every_member_fetches_it(club):
    form = {"file": (io.BytesIO(saved(halves((4096, 1024)))), "IMG_1.JPG")}
    picture, viewer = upload(club.as_("player", "Ann"), form), club.as_("viewer")

    assert (picture["width"], picture["height"]) == (2048, 512)
    whole, small = fetch(viewer, picture["id"]), fetch(viewer, picture["id"], thumbnail="true")
    assert [Image.open(io.BytesIO(each.data)).size for each in (whole, small)] == [(2048, 512), (480, 120)]
    assert (small.mimetype, small.cache_control.private, small.cache_control.max_age) == (
        "image/webp",
        True,
        365 * 24 * 3600,
    )
    assert fetch(club.new_campaign("other"), picture["id"]).status_code == 404
    upload(viewer, expect=403)


def test_an_upload_that_is_sent_again_is_kept_once(club):
    assert upload(club, headers={"Idempotency-Key": "k"}) == upload(club, headers={"Idempotency-Key": "k"})


def test_what_is_past_a_limit_is_refused(club, monkeypatch):
    assert "100,000 by 100,000" in upload(club, png_claiming(100_000, 100_000), 413)["detail"]
    assert upload(club, bytes(reading.MAX_PICTURE + 1), 413)["code"] == "too_large"
    assert upload(club, b"not a picture", 422)["code"] == "bad_file"
    monkeypatch.setattr(pictures, "MAX_TOTAL", 10)
    assert "no room" in upload(club, expect=413)["detail"]


@pytest.mark.parametrize(("limit", "word"), [("MAX_MEMORY", "memory"), ("PATIENCE", "seconds")])
def test_a_decoder_is_stopped_at_its_limit(club, monkeypatch, limit, word):
    monkeypatch.setattr(reading, limit, 0)
    assert word in upload(club, expect=413)["detail"]


def test_a_decoder_that_crashes_costs_only_its_upload(club, monkeypatch):
    monkeypatch.setattr(subprocess, "run", lambda command, **_: subprocess.CompletedProcess(command, -11))
    assert upload(club, expect=422)["code"] == "bad_file"


def is_on_disk(tracker, content):
    files = Path(tracker.db.path).parent.glob("club.db*")
    return any(content[40:72] in file.read_bytes() for file in files if file.suffix != ".lock")


def test_its_sender_erases_a_picture_even_under_a_new_name(app, club, tracker):
    ann, bo = club.as_("player", "Ann"), club.as_("player", "Bo")
    club.act("survivor.add", name="Vex", player="Ann")
    id = upload(ann)["id"]
    content, path = fetch(ann, id).data, f"{club.c}/pictures/{id}"
    club.act("player.rename", player="Ann", to="Anna")
    listing = {name: members_browser(app, club, "player", name) for name in ("Anna", "Bo")}
    assert [id in html_of(each, "/c/aerni/main/pictures") for each in listing.values()] == [True, False]

    assert bo.send("DELETE", path).status_code == 403
    assert is_on_disk(tracker, content)
    assert ann.send("DELETE", path).status_code == 204

    assert not is_on_disk(tracker, content)
    assert [fetch(ann, id).status_code, ann.send("DELETE", path).status_code] == [404, 404]


def test_deleting_a_campaign_erases_its_pictures_and_no_others(club, tracker):
    other = club.new_campaign("other")
    content, staying = fetch(club, upload(club)["id"]).data, upload(other, saved(halves((90, 20))))["id"]

    club.send("DELETE", club.c)

    assert not is_on_disk(tracker, content)
    assert fetch(other, staying).status_code == 200


def archive_of(club):
    return club.send("GET", f"{club.c}/archive").data


def version_of(archive):
    return json.loads(archive.splitlines()[0])["version"]


@pytest.mark.parametrize("pictures_a_write", [1, 10])
def test_an_archive_carries_pictures_unchanged(club, monkeypatch, pictures_a_write):
    monkeypatch.setattr(installing, "PICTURES_A_WRITE", pictures_a_write)
    assert version_of(archive_of(club)) == 1
    clear = saved(Image.new("RGBA", (8, 8), (*RED, 128)), "PNG")
    ids = [upload(club.as_("player", "Ann"))["id"], upload(club, clear)["id"]]
    archive = archive_of(club)
    assert version_of(archive) == 2

    club.post("/archives", data=archive, query={"id": "copy"})

    copy = Club(club.client, campaign="copy")
    assert [fetch(copy, id).data for id in ids] == [fetch(club, id).data for id in ids]
    assert fetch(copy, ids[0], thumbnail="true").status_code == 200
    ann = copy.as_("player", "Ann")
    assert [ann.send("DELETE", f"{copy.c}/pictures/{id}").status_code for id in ids] == [204, 403]
    assert fetch(club, ids[0]).status_code == 200


def with_pictures(archive, contents, version=2):
    """An archive with hashes that fit."""
    header, *middle, end = archive.splitlines()
    hashes = LineHashes()
    frames = [
        replace(msgspec.json.decode(header, type=Header), version=version),
        msgspec.json.decode(middle[0], type=Frame),
        *(PictureLine(GONE, "Ann", "2026-03-01T19:42:10Z", content) for content in contents),
        msgspec.json.decode(end, type=Frame),
    ]
    lines = [msgspec.json.encode(hashes.hashed(each)) for each in frames]
    return b"\n".join([*lines[:2], *middle[1:], *lines[2:]])


WEBP = saved(format="WEBP")


@pytest.mark.parametrize(
    ("contents", "version", "why"),
    [
        ([saved(format="WEBP", exif=camera_exif())], 2, "more than"),
        ([WEBP + b"<script>"], 2, "more than"),
        ([saved()], 2, "more than"),
        ([WEBP[:20] + bytes(len(WEBP) - 20)], 2, "damaged"),
        ([saved(halves((2049, 2)), "WEBP")], 2, "too large"),
        ([WEBP, WEBP], 2, "id of its own"),
        ([WEBP], 1, "version 2"),
    ],
)
def test_an_archive_brings_in_no_picture_that_an_upload_could_not(club, contents, version, why):
    archive = archive_of(club)

    problem = club.post(
        "/archives", expect=422, data=with_pictures(archive, contents, version), query={"id": "b"}
    )

    assert why in problem["detail"]
    club.post("/archives", data=with_pictures(archive, [WEBP]), query={"id": "b"})
