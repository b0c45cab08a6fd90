"""What there is besides the models."""

from events.base import Value
from events.campaign.locations import Location
from events.core.positions import Point
from events.equipment.stash import Goods
from events.figures import WeaponType
from events.horde import Blocked, Lure, Wind

# The key of the stash that belongs to those who are in no party. No party can have it as a name.
NO_PARTY = ""


class Sound(Value, frozen=True):
    """A noise or a light that the zombies have yet to answer."""

    kind: Lure
    turn: int
    by: str | None = None
    at: Point | None = None


class BattleScene(Value, frozen=True):
    """The surroundings of an open battle. `zombies_moved` is the last turn in which they did."""

    location: str | None = None
    sounds: tuple[Sound, ...] = ()
    zombies_moved: int = 0


class GamesFought(Value, frozen=True):
    """At one location. The `latest` few are each an id and a name, newest first."""

    count: int = 0
    latest: tuple[tuple[str, str], ...] = ()


class World(Value, frozen=True):
    """Replaced whole on each change, so a draft costs nothing for the parts that go unused."""

    locations: dict[str, Location] = {}
    games: dict[str, GamesFought] = {}
    # Parties in the order in which they first held a location, so that each keeps its mark on the map.
    holders: tuple[str, ...] = ()
    map_picture: str | None = None
    # The id and name of each of the latest battles to have ended, oldest first.
    battle_names: tuple[tuple[str, str], ...] = ()
    stashes: dict[str, Goods] = {}
    # The figures that a weapon goes back to when the club's are taken back.
    overridden: dict[str, WeaponType] = {}

    # By open battle.
    scenes: dict[str, BattleScene] = {}
    winds: dict[str, Wind] = {}

    # By model.
    positions: dict[str, Point] = {}
    baffled: dict[str, Blocked] = {}
    flamers_tried: dict[str, tuple[str, ...]] = {}
    shambles: tuple[tuple[str, ...], ...] = ()

    def scene(self, battle: str | None) -> BattleScene:
        return self.scenes.get(battle or "") or BattleScene()

    def stash(self, party: str | None) -> Goods:
        return self.stashes.get(party or NO_PARTY) or Goods()

    def shamble_of(self, group: str) -> tuple[str, ...]:
        """The groups that move as one with this one, itself included (Z13)."""
        return next((each for each in self.shambles if group in each), (group,))
