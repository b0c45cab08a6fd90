"""Pictures of survivors, places and battles."""

import hashlib
import shutil
import tempfile
from typing import Annotated

import msgspec
from flask import Response
from msgspec import Meta

from app.api.call import ApiCall
from app.api.route import C, route
from app.api.uploads import LIST_TYPES, upload_stream
from app.files.limits import no_room
from app.files.pictures.reading import MAX_PICTURE, read_upload
from app.problems import not_allowed, not_found
from app.services.pictures import MEDIA_TYPE
from app.services.tokens import Role

# What an id stands for never changes.
_HEADERS = {"Cache-Control": "private, max-age=31536000, immutable", "X-Content-Type-Options": "nosniff"}


class PictureView(msgspec.Struct):
    """The size is that of the picture as it is kept."""

    id: str
    width: int
    height: int


class PictureQuery(msgspec.Struct):
    thumbnail: Annotated[bool, Meta(description="A small copy, for a list or a card.")] = False


@route(
    "POST",
    C + "/pictures",
    Role.PLAYER,
    replies={201: PictureView},
    writes=True,
    upload=LIST_TYPES,
    limit=MAX_PICTURE,
)
def add_picture(call: ApiCall) -> Response:
    """Upload a JPEG, HEIC, PNG or WebP. Only its pixels are kept, upright and scaled down."""
    stream = upload_stream(call)
    try:
        with tempfile.TemporaryFile() as file:
            shutil.copyfileobj(stream, file)
            file.seek(0)
            if repeat := call.take_key(lambda: hashlib.file_digest(file, "sha256").digest()):
                return repeat
            call.pictures.require_room()
            shrunk = read_upload(file)
    except OSError as error:
        raise no_room(error) from error

    def work() -> PictureView:
        sender, now = call.caller.name, call.tracker.now()
        picture = call.pictures.add(shrunk, sender=sender, since=call.names.seq, created_at=now)
        return PictureView(picture.id, picture.width, picture.height)

    return call.commit(work)


@route("GET", C + "/pictures/<picture>", Role.VIEWER, replies={200: MEDIA_TYPE})
def get_picture(call: ApiCall, query: PictureQuery) -> Response:
    """Fetch a picture, as WebP."""
    if content := call.pictures.content(call.path["picture"], thumbnail=query.thumbnail):
        return Response(content, content_type=MEDIA_TYPE, headers=_HEADERS)
    raise not_found("picture", call.path["picture"])


@route("DELETE", C + "/pictures/<picture>", Role.PLAYER, replies={204: None}, writes=True)
def delete_picture(call: ApiCall) -> Response:
    """Erase a picture, as a GM or whoever sent it. Whatever names it is then shown without it."""
    if (picture := call.pictures.get(call.path["picture"])) is None:
        raise not_found("picture", call.path["picture"])
    if not picture.may_be_deleted_by(call.caller, call.names):
        raise not_allowed("Only a GM, or whoever sent a picture, may delete it.")
    return call.commit(lambda: call.pictures.erase(picture.id), 204)
