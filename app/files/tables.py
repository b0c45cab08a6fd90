"""A campaign's records as CSV that Excel opens as it is."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import islice
from typing import Literal

from app.files.formulas import as_text
from app.files.packs import gained_columns
from app.files.sheets.weapons import figures_cell
from app.services import records
from app.services.branch_reader import BranchReader
from app.services.ledger import ledger
from app.services.seasons import standings_of
from events.ammo.supply import AmmoRolled
from events.battles import TeamRecord
from events.past import ActionSetAside
from projections.story import counted, tell, when
from projections.views.standings import Standing
from rules.equipment.packs import ItemFinder

Cell = str | int | None
Rows = Iterator[Sequence[Cell]]
Separator = Literal["comma", "semicolon"]

MEDIA_TYPE = "text/csv; charset=utf-8"
_SPLITS = re.compile(r'[,;|"\t\r\n]')


def as_csv(rows: Iterable[Sequence[Cell]], separator: Separator = "comma") -> Iterator[bytes]:
    # Without the mark, Excel takes UTF-8 for the local code page.
    mark, rest = "\ufeff", iter(rows)
    while piece := list(islice(rest, 500)):
        lines = (("," if separator == "comma" else ";").join(map(_written, row)) + "\r\n" for row in piece)
        yield (mark + "".join(lines)).encode()
        mark = ""


def csv_file(reader: BranchReader, /, table: str, separator: Separator, **filters: str | int | None) -> bytes:
    return b"".join(as_csv(TABLES[table](reader, **filters), separator))


def _written(cell: Cell) -> str:
    if not isinstance(cell, str):
        return "" if cell is None else str(cell)
    # csv quotes only for its own separator, but a spreadsheet may split at any, and "a;=1" then is a formula.
    return '"' + as_text(cell).replace('"', '""') + '"' if _SPLITS.search(cell) else as_text(cell)


def _survivors(reader: BranchReader) -> Rows:
    """The roster, which imports again as a sheet."""
    headings = (
        *("id", "name", "WS", "BS", "S", "T", "W", "I", "A", "Ld", "save", "invulnerable", "move", "weapons"),
        *("gear", "player", "party", "notes", "status", "wounds left", "bites", "kills"),
        *("battles", "wins", "points", "weapon figures"),
    )
    gained = gained_columns(reader.state, headings)
    yield *headings, *gained
    for each in reader.state.survivors.values():
        p = each.profile
        saves = (f"{save}+" if save else None for save in (p.save, p.invulnerable))
        weapons = ", ".join(weapon.type for weapon in each.weapons.values())
        yield (
            *(each.id, each.name, p.ws, p.bs, p.s, p.t, p.w, p.i, p.a, p.ld, *saves, p.move, weapons),
            *(", ".join(each.gear), each.player, each.party, each.notes),
            *(each.status, each.wounds, each.bites, each.kills, each.battles, each.wins, each.points),
            figures_cell(reader.state.armoury[weapon.type] for weapon in each.weapons.values()),
            *(cell(each) for cell in gained.values()),
        )


def _stash(reader: BranchReader) -> Rows:
    """What each party has put by."""
    yield "party", "kind", "name", "count", "status"
    finder = ItemFinder(reader.state)
    for party, goods in reader.state.world.stashes.items():
        weapons = Counter((each.type, each.status) for each in goods.weapons.values())
        suits = Counter(f"{each.save}+ {', '.join(each.gear) or 'armour'}" for each in goods.armour)
        yield from ((party, "weapon", type, count, status) for (type, status), count in weapons.items())
        yield from ((party, "ammo", type, count, None) for type, count in goods.ammo.items())
        yield from ((party, "armour", suit, count, None) for suit, count in suits.items())
        yield from (
            (party, "item", finder.called(name).name, count, None) for name, count in goods.items.items()
        )


def _infections(reader: BranchReader) -> Rows:
    """Each infection, from its first bite to its end."""
    yield (
        *("survivor", "name", "status", "bitten", "bitten minute", "ended", "ended minute", "bites"),
        *("treatment", "rolls", "next roll", "chance of turning"),
    )
    for each in records.infections(reader):
        # Excel would take 1/6 for a date.
        chance = each.chance_of_turning and "{} in {}".format(
            *Fraction(each.chance_of_turning).as_integer_ratio()
        )
        yield (
            *(each.survivor, each.name, each.status, when(each.since), each.since),
            *(_when(each.ended_at), each.ended_at, len(each.bites)),
            sum(treatment.modifier for treatment in each.treatments),
            ", ".join(f"{test.roll} ({test.verdict})" for test in each.tests),
            *(_when(each.next_test_at), chance),
        )


def _ammo(reader: BranchReader) -> Rows:
    """Every ammo roll."""
    yield "seq", "when", "minute", "battle", "carrier", "name", "weapon", "need", "roll", "passed"
    for each in reader.events(AmmoRolled):
        if isinstance(roll := each.event, AmmoRolled):
            yield (
                *(each.seq, when(each.clock), each.clock, each.envelope.battle, roll.carrier),
                *(each.envelope.names.get(roll.carrier), roll.weapon, roll.need, roll.roll),
                "yes" if roll.passed else "no",
            )


def _battles(reader: BranchReader) -> Rows:
    """Each battle, open or ended."""
    yield (
        *("id", "name", "mode", "status", "started", "started minute", "played on", "turns", "result"),
        *("survivors", "winners", "dead", "out of action", "kills", "bites", "points", "report"),
        *("won by", "players", "teams", "models lost"),
    )
    roster = reader.state.survivors
    for each in records.battles(reader):
        groups = (each.survivors, each.winners, each.dead, each.out_of_action)
        players = [*(roster[id].player for id in each.survivors), *each.players]
        yield (
            *(each.id, each.name, each.mode, each.status, when(each.started_at), each.started_at),
            *(each.played_on, each.turn, each.result),
            *(", ".join(roster[id].name if id in roster else id for id in ids) for ids in groups),
            *(each.totals.kills, each.totals.bites),
            *(", ".join(f"{side}: {points}" for side, points in each.points.items()), each.report),
            *(", ".join(each.winners_named(roster)), ", ".join(filter(None, dict.fromkeys(players)))),
            *("; ".join(map(_team, each.teams)), each.totals.losses - len(each.dead)),
        )


def _team(team: TeamRecord) -> str:
    players = f" ({', '.join(team.players)})" if team.players else ""
    return f"{team.name}{players}: {counted(team.kills, 'kill')}, {team.losses} lost"


def _standings(reader: BranchReader, season: int | None = None) -> Rows:
    """The standings of survivors, players and parties."""
    yield [field.replace("_", " ") for field in Standing.__struct_fields__]
    for row in standings_of(reader, season):
        yield [getattr(row, field) for field in Standing.__struct_fields__]


def _events(reader: BranchReader) -> Rows:
    """The events that stand, in words."""
    yield (
        "seq",
        "when",
        "minute",
        "type",
        "text",
        "battle",
        "subjects",
        "dice",
        "actor",
        "action",
        "recorded at",
    )
    for each in reader.events():
        if isinstance(each.event, ActionSetAside):
            continue
        about = each.envelope
        dice = ", ".join(f"{roll.name}: {' '.join(map(str, roll.faces))}" for roll in about.rolls)
        yield (
            *(each.seq, when(each.clock), each.clock, each.event.TYPE, tell(each.fact), about.battle),
            *(", ".join(about.names), dice, about.actor, about.action, about.recorded_at),
        )


def _ledger(
    reader: BranchReader, counter: str | None = None, survivor: str | None = None, party: str | None = None
) -> Rows:
    """Each change of a counter, with its cause and the balance."""
    yield "seq", "when", "minute", "survivor", "party", "counter", "name", "by", "balance", "short", "cause"
    for each in ledger(reader, counter=counter, survivor=survivor, party=party):
        yield (
            *(each.seq, when(each.clock), each.clock, each.survivor, each.party, each.name, each.keeper),
            *(each.by, each.balance, each.short, each.cause),
        )


def _when(minute: int | None) -> str | None:
    return None if minute is None else when(minute)


TABLES: dict[str, Callable[..., Rows]] = {
    "survivors": _survivors,
    "infections": _infections,
    "ammo": _ammo,
    "battles": _battles,
    "standings": _standings,
    "stash": _stash,
    "events": _events,
    "ledger": _ledger,
}
