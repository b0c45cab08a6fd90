"""Files that come with a request, and files that go out as a reply."""

import io
from collections.abc import Iterable
from typing import IO, Annotated

from flask import Response
from msgspec import Meta

from app.api.call import ApiCall
from app.files.limits import MAX_FILE, temporary_files, unreadable

FORM = "multipart/form-data"
LIST_TYPES = ("application/octet-stream", FORM)
Encoding = Annotated[
    Annotated[str, Meta(max_length=40)] | None,
    Meta(description="The file's encoding, such as cp1252, for when the guess is wrong."),
]


def uploaded(call: ApiCall) -> bytes:
    return upload_stream(call).read()


def upload_stream(call: ApiCall) -> IO[bytes]:
    """The body, whatever its media type says, or the one file of a form, or else its field `file`."""
    request = call.request
    if request.mimetype != FORM:
        return request.stream
    request.max_form_memory_size = MAX_FILE
    with temporary_files():
        files = [each for _, each in request.files.items(multi=True)]
    if stray := [name or "its other part" for name in request.form if name != "file"]:
        # A `preview` that was passed over would import for real.
        raise unreadable(f"Give {stray[0][:40]} in the query string: the form holds only the file.")
    if len(files) + len(request.form) != 1:
        raise unreadable("Send one file in the form, as the field “file”.")
    return files[0].stream if files else io.BytesIO(request.form["file"].encode())


def download(content: Iterable[bytes] | bytes, media_type: str, name: str) -> Response:
    """`name` is made of ids, so it is safe in a header."""
    headers = {"Content-Disposition": f'attachment; filename="{name}"', "X-Content-Type-Options": "nosniff"}
    return Response(content, content_type=media_type, headers=headers)
