"""Whole campaigns, out and in."""

from typing import Annotated

import msgspec
from flask import Response
from msgspec import Meta

from app.api.call import ApiCall
from app.api.route import C, route
from app.api.uploads import LIST_TYPES, download, upload_stream
from app.files.archives.importing import staged
from app.files.archives.lines import MEDIA_TYPE
from app.files.archives.reading import MAX_ARCHIVE
from app.files.archives.writing import Archive
from app.services.tokens import Role
from events.fields import Slug


class ArchiveTarget(msgspec.Struct):
    id: Annotated[Slug | None, Meta(description="The new campaign's id. Left out, it keeps its own.")] = None


class ImportedCampaign(msgspec.Struct):
    """`head` is that of the branch main, and `events` counts those of every branch."""

    id: str
    name: str
    head: int
    branches: list[str]
    events: int


@route("GET", C + "/archive", Role.GM, replies={200: MEDIA_TYPE}, streamed=True)
def export_archive(call: ApiCall) -> Response:
    """Download a campaign with all its branches, as JSON Lines. It holds no tokens, webhooks or links."""
    return download(iter(Archive(call.tracker, call.campaign)), MEDIA_TYPE, f"{call.campaign.id}.jsonl")


@route(
    "POST",
    "/archives",
    Role.OWNER,
    replies={201: ImportedCampaign},
    errors=(409,),
    writes=True,
    upload=LIST_TYPES,
    limit=MAX_ARCHIVE,
)
def import_archive(call: ApiCall, query: ArchiveTarget) -> Response:
    """Import an archive as a new campaign. An edited or cut file is refused with its `line`."""
    with staged(upload_stream(call)) as archive:

        def work() -> ImportedCampaign:
            campaign = archive.install(call.tracker, query.id)
            shown = [each.id for each in archive.branches if not each.hidden]
            return ImportedCampaign(
                campaign.id, campaign.name, archive.branches[0].head, shown, archive.events
            )

        if repeat := call.take_key(lambda: archive.digest):
            return repeat
        archive.copy_ahead(call.tracker, query.id)
        return call.commit(work)
