"""All that a rule can see and do while it decides: the state, the dice, and the right to refuse."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from events.base import Event
from events.figures import WeaponType
from events.records import Die, Fact, Roll, Thread
from projections.fold import evolve
from projections.secrets import TOUCH_SECRETS, given_away, revelation, secret_of
from projections.state.battle import Battle
from projections.state.campaign import Campaign
from projections.state.models import Model, Survivor, ZombieGroup
from projections.state.vehicles import Vehicle
from rules.core.wording import does
from rules.dice import Call, DiceSource, read_expression
from rules.refusals import Forbidden, Refusal, Remedy, Unknown

_ABSENT = {
    "out_of_action": "is out of action",
    "dead": "is dead",
    "turned": "has turned",
    "retired": "has retired",
}
_NOUNS = {"survivor": "survivor", "zombies": "zombie group"}


@dataclass(frozen=True)
class FirstPlay:
    """What an action brings along when it is decided again: its models' kinds, and the old armoury."""

    kinds: Mapping[str, str]
    armoury: Mapping[str, WeaponType]
    bites_withheld: bool = False


class Table:
    def __init__(
        self,
        draft: Campaign,
        supply: DiceSource,
        origin: str,
        *,
        force: bool = False,
        redo: FirstPlay | None = None,
    ) -> None:
        self.campaign = draft
        self.origin = origin
        self.force = force
        self.redo = redo
        self.live = redo is None
        self.battle_id: str | None = None
        self.kinds = dict(redo.kinds) if redo else {}
        self.waived: list[str] = []
        self.warnings: list[str] = []
        self.facts: list[Fact] = []
        self.used: dict[str, list[Die]] = {}
        self.rolls: list[Roll] = []
        self._dice = supply
        self._destroyed: dict[str, Model | Vehicle | None] = {}
        self._troubled: dict[str, None] | None = None

    def require(self, allowed: object, rule: str | None, detail: str, remedy: Remedy | None = None) -> None:
        """Refuse, unless a GM forces it. What follows the call must cope with having been forced."""
        if allowed:
            return
        if not self.force:
            raise Forbidden(rule, detail, remedy=remedy, can_force=True)
        self.waived.append(f"{rule}: {detail}" if rule else detail)

    def require_live(self, allowed: object, rule: str | None, detail: str) -> None:
        """As `require`, in live play only. A redo goes on, because a changed past is nobody's slip."""
        if self.live:
            self.require(allowed, rule, detail)

    def refuse_live(self, refusal: Refusal) -> None:
        """Refuse in live play, forced or not. A redo goes on."""
        if self.live:
            raise refusal

    def warn(self, sentence: str) -> None:
        """Accept what is probably a slip, and say so in the reply. Nothing is stored, and a redo is quiet."""
        if self.live and sentence not in self.warnings:
            self.warnings.append(sentence)

    def cap(self, wanted: int, there: int, rule: str | None, detail: str) -> int:
        """A count, which a redo cuts down to what is there rather than refusing."""
        self.require_live(wanted <= there, rule, detail)
        return min(wanted, there)

    @property
    def battle(self) -> Battle:
        """The open battle that the action belongs to."""
        if battle := self.campaign.battles.get(self.battle_id or ""):
            return battle
        raise Forbidden(None, "This needs an open battle. Start one, or say which battle.")

    def find(self, id: str, kind: str | None = None) -> Model | None:
        """A model of this kind, or else of the kind that the action first meant."""
        match kind or self.kinds.get(id):
            case "survivor":
                return self.campaign.survivors.get(id)
            case "zombies":
                return self.campaign.zombies.get(id)
        return self.campaign.model(id)

    def model(self, id: str, kind: str | None = None) -> Model:
        if found := self.find(id, kind):
            self.kinds[id] = found.KIND
            return found
        noun = _NOUNS.get(kind or self.kinds.get(id, ""), "survivor or zombie group")
        if other := self.campaign.piece(id):
            raise Unknown(id, f"{does(other, 'is')} not a {noun}.")
        raise Unknown(id, f"There is no {noun} called {id}.")

    def survivor(self, id: str) -> Survivor:
        return self.campaign.survivors[self.model(id, "survivor").id]

    def zombies(self, id: str) -> ZombieGroup:
        return self.campaign.zombies[self.model(id, "zombies").id]

    def vehicle(self, id: str) -> Vehicle:
        if found := self.campaign.vehicles.get(id):
            return found
        if other := self.campaign.model(id):
            raise Unknown(id, f"{does(other, 'is')} not a vehicle.")
        raise Unknown(id, f"There is no vehicle called {id}.")

    def living(self, id: str) -> Survivor:
        """A survivor who is not dead, turned or retired."""
        survivor = self.survivor(id)
        if not survivor.living:
            self.require(False, "C8", why_absent(survivor))
        return survivor

    def active(self, id: str, kind: str | None = None) -> Model:
        """A model that is on its feet."""
        model = self.model(id, kind)
        if isinstance(model, Survivor) and not model.standing:
            self.require(False, "C8", why_absent(model))
        return model

    def goes_on_without(self, id: str, kind: str | None = None) -> bool:
        """Whether this is a redo, in whose changed past the model is gone or down."""
        if self.live:
            return False
        model = self.find(id, kind)
        return model is None or (isinstance(model, Survivor) and not model.standing and not self.force)

    def goes_on_without_piece(self, id: str) -> bool:
        """The same, for an id that may be a vehicle's."""
        return id not in self.campaign.vehicles and self.goes_on_without(id)

    def remaining(self, ids: Iterable[str], kind: str | None = None) -> list[str]:
        """The ids, each once, less those that a redo goes on without."""
        return [id for id in dict.fromkeys(ids) if not self.goes_on_without(id, kind)]

    def troubled(self) -> list[Model]:
        """Those in the battle who have a condition or a combat. Those in play are searched once an action."""
        campaign = self.campaign
        if self._troubled is None:
            self._troubled = {each.id: None for each in campaign.in_play() if each.conditions or each.combat}
        found = filter(None, map(campaign.model, self._troubled))
        return [each for each in found if (each.conditions or each.combat) and each.battle == self.battle_id]

    def roll(
        self,
        name: str,
        count: int,
        purpose: str,
        *,
        sides: int = 6,
        who: str | None = None,
        need: int | None = None,
        thread: Thread | None = None,
        secret: bool = False,
    ) -> list[int]:
        """Roll dice. They are kept with the next event."""
        if count <= 0:
            return []
        dice = self._dice.draw(Call(name, count, sides, purpose, who, need, thread, secret))
        self.used.setdefault(name, []).extend(dice)
        start = 0
        for end in range(1, count + 1):
            if end == count or dice[end].by != dice[start].by:
                faces = tuple(die.face for die in dice[start:end])
                self.rolls.append(Roll(name, sides, faces, dice[start].by, who, need))
                start = end
        return [die.face for die in dice]

    def total(self, name: str, expression: str | int, purpose: str, *, thread: Thread | None = None) -> int:
        """Roll a dice expression such as 2D6+1. Along a thread, its dice are numbered from 0."""
        count, sides, bonus = read_expression(expression)
        if thread is None:
            return bonus + sum(self.roll(name, count, purpose, sides=sides))
        threads = (Thread(thread.kind, thread.subject, thread.origins, n) for n in range(count))
        return bonus + sum(self.roll(name, 1, purpose, sides=sides, thread=each)[0] for each in threads)

    def record(self, event: Event) -> None:
        """Fold an event in, and keep it with its dice and its models' names."""
        secret = None
        if type(event) in TOUCH_SECRETS:
            if out := given_away(self.campaign, event):
                waiting, self.rolls = self.rolls, []
                self.record(revelation(self.campaign, out))
                self.rolls = waiting
            secret = secret_of(self.campaign, event)
        ids = ids_in(event, event.ABOUT)
        group = getattr(event, "zombies", None)
        before = [
            self.find(id, "zombies" if id == group else None) or self.campaign.vehicles.get(id) for id in ids
        ]
        evolve(self.campaign, (event,))
        named = {id: was or self.campaign.piece(id) for id, was in zip(ids, before, strict=True)}
        # A group that is destroyed may still be named later in the action, as when blows fall together.
        if isinstance(group, str) and group in named and group not in self.campaign.zombies:
            self._destroyed[group] = named[group]
        elif self._destroyed:
            living = getattr(event, "survivor", None)
            gone = (id for id in ids if id in self._destroyed and id != living)
            named |= {id: self._destroyed[id] for id in gone if id not in self.campaign.zombies}
        names: dict[str, str] = {}
        groups: tuple[str, ...] = ()
        for id, model in named.items():
            names[id] = model.name if model else id
            if type(model) is ZombieGroup and not model.was:
                groups += (id,)
        self.facts.append(Fact(event, self.campaign.clock, names, tuple(self.rolls), groups, secret))
        self.rolls.clear()
        if self._troubled is not None:
            self._troubled |= dict.fromkeys(ids)


def ids_in(holder: object, fields: Iterable[str]) -> list[str]:
    """The ids in some fields, each of which holds one, several or none."""
    ids: list[str] = []
    for field in fields:
        if isinstance(held := getattr(holder, field), str):
            ids.append(held)
        elif held:
            ids.extend(held)
    return ids


def why_absent(survivor: Survivor) -> str:
    return f"{survivor.name} {_ABSENT[survivor.status]}."
