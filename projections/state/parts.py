"""State that a game mode keeps. The core stores it and shows it without knowing its shape."""

from typing import Any, ClassVar, Self, TypeVar

import msgspec

from events.battles import TeamRecord


class Part:
    """Mixed into a mode's frozen struct, which also needs `tag=True` and the `part` decorator."""

    __slots__ = ()
    __struct_config__: ClassVar[msgspec.structs.StructConfig]

    def view(self) -> dict[str, Any]:
        """What the API shows of it."""
        raise NotImplementedError

    def team_records(self) -> tuple[TeamRecord, ...]:
        """How its sides have done so far."""
        return ()

    def knows(self, id: str) -> bool:
        """Whether this is the id of something in it that can own a roll, as in to_hit:ID."""
        return False

    def with_player_renamed(self, player: str, to: str) -> Self:
        return self


P = TypeVar("P", bound=Part)
_parts: dict[object, type[Part]] = {}


def part(cls: type[P]) -> type[P]:
    """Let a mode's state be read back from a snapshot."""
    _parts[cls.__struct_config__.tag] = cls
    return cls


def revive_part(_: type, stored: dict[str, Any]) -> Part:
    return msgspec.convert(stored, _parts[stored["type"]], dec_hook=revive_part)
