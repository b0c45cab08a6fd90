"""How the rotating backups stand, for the pages and the API."""

import msgspec

from app.backups import rotation
from app.context import Context
from app.services.tokens import Caller, Role


class BackupStatus(msgspec.Struct):
    """`up_to_date`: nothing has happened since the last success. `failed_at`: one has failed since.

    `overdue`: something is not backed up, and the hourly job has not succeeded for two hours.
    `missing`: the last backup is not in the folder, or the folder has gone.
    Only the owner is shown `folder`, `file` and `error`, which name paths.
    """

    succeeded_at: str | None
    up_to_date: bool
    overdue: bool
    failed_at: str | None
    missing: bool
    folder: str | None = None
    file: str | None = None
    error: str | None = None


def backup_status(context: Context, caller: Caller) -> BackupStatus:
    folder, last = context.settings.backup_folder, rotation.last_backup(context.tracker)
    paths = (str(folder), last.file, last.error) if caller.role is Role.OWNER else ()
    fresh = rotation.is_up_to_date(context.tracker, folder)
    overdue = rotation.is_overdue(context.tracker, folder)
    missing = last.succeeded_at is not None and not rotation.is_there(last, folder)
    return BackupStatus(last.succeeded_at, fresh, overdue, last.failed_at, missing, *paths)
