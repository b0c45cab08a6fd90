"""The first reply to a write that came with an Idempotency-Key, kept in that write's own transaction."""

import hashlib
import secrets
import zlib
from dataclasses import dataclass

from app.problems import Problem
from app.services.tokens import Caller, digest
from events.log.database import Database


@dataclass(frozen=True, kw_only=True)
class Receipt:
    """`request` is a digest of all that was asked."""

    db: Database
    caller: Caller
    path: str
    key: str
    request: str

    @property
    def _scope(self) -> str:
        return digest(f"{self.caller.id}\n{self.path}\n{self.key}")

    def first_reply(self) -> tuple[int, bytes] | None:
        row = self.db.row("SELECT request, status, reply, salt FROM receipts WHERE scope = ?", (self._scope,))
        if row is None:
            return None
        request, status, reply, salt = row
        if request != self._request(salt):
            detail = "That Idempotency-Key was used for a different request. Use a new key for each write."
            raise Problem(422, "idempotency_key_reused", detail, errors={"Idempotency-Key": [detail]})
        return status, zlib.decompress(self._masked(reply, salt))

    def keep(self, status: int, reply: bytes, *, secret: bool) -> None:
        """A reply that holds a `secret` is masked, so that the database alone never gives it away."""
        salt = secrets.token_bytes(16) if secret else None
        stored = self._masked(zlib.compress(reply, 1), salt)
        # In SQL, since every action from a page waits for it.
        row = (self._scope, self._request(salt), status, stored, salt)
        self.db.execute("INSERT INTO receipts VALUES (?, ?, ?, ?, ?)", row)

    def _request(self, salt: bytes | None) -> str:
        # Only the credential that masked a reply can read it back.
        return digest(self.request + self.caller.secret) if salt else self.request

    def _masked(self, data: bytes, salt: bytes | None) -> bytes:
        if salt is None:
            return data
        pad = hashlib.shake_256(salt + self.caller.secret.encode()).digest(len(data))
        return bytes(a ^ b for a, b in zip(data, pad, strict=True))
