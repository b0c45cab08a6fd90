"""The rotating backups."""

from flask import Response

from app.api.call import ApiCall
from app.api.route import route
from app.backups import rotation
from app.backups.status import BackupStatus, backup_status
from app.services.tokens import Role
from events.log.errors import StorageError


@route("GET", "/backups", Role.GM)
def get_backups(call: ApiCall) -> BackupStatus:
    """Tell when the last backup succeeded, and whether one has failed since."""
    return backup_status(call.context, call.caller)


@route("POST", "/backups", Role.GM, replies={200: BackupStatus}, writes=True)
def back_up_now(call: ApiCall) -> Response:
    """Take a rotating backup now, unless the last one holds everything. `failed_at` tells of a failure."""
    try:
        rotation.catch_up(call.tracker, call.context.settings.backup_folder)
    except (OSError, StorageError) as error:
        # A failure is told in the status, which keeps its paths for the owner, unless it could not be noted.
        if rotation.last_backup(call.tracker).failed_at is None:
            if isinstance(error, StorageError):
                raise
            raise StorageError("database_unavailable", f"The backup failed ({error.strerror}).") from error
    status = backup_status(call.context, call.caller)
    return call.commit(lambda: status, 200)
