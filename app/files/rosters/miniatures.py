"""Finding the miniatures in a unit. A selection's `type` is only a hint: its statline decides."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from app.files.rosters.names import counted, is_armed, is_plural, model_words, unadorned, words
from app.files.rosters.profiles import MODELS, Figures
from app.files.rosters.tree import Selection

MAX_STATLINES = 30
"""No unit has more. It keeps the matching of models to statlines quick, whatever the file."""

_LEADERS = words("sergeant sgt leader champion boss nob alpha prime superior exarch captain chief")
_SQUADS = words("squad mob team unit pack brood crew band cohort covenant phalanx")


@dataclass(eq=False)
class Miniatures:
    """`count` models alike. `above` holds the selections that they are part of, outermost first."""

    selection: Selection
    above: tuple[Selection, ...]
    count: int
    statline: Figures | None
    name: str
    gear: list[Selection] = field(default_factory=list)

    @property
    def has_anothers_statline(self) -> bool:
        """Whether its statline is written elsewhere, under a name that leaves room for doubt."""
        if self.statline is None or self.statline in self.selection.profiles:
            return False
        ours, theirs = model_words(self.name), model_words(self.statline.name)
        return bool((ours ^ theirs) & _LEADERS) or not (ours <= theirs or theirs <= ours)

    @property
    def on_foot(self) -> bool:
        if self.statline:
            return self.statline.kind != "hull"
        return not self.keywords & {"vehicle", "fortification", "building"}

    @property
    def keywords(self) -> set[str]:
        return {word.casefold() for each in (*self.above, self.selection) for word in each.keywords}


@dataclass
class UnitMiniatures:
    """`shared` pairs what belongs to no one model, such as a squad's guns, with the models under it.

    `unused` are statlines that no model has.
    """

    groups: list[Miniatures] = field(default_factory=list)
    shared: list[tuple[Selection, list[Selection], list[Miniatures]]] = field(default_factory=list)
    unused: list[Figures] = field(default_factory=list)


def miniatures_in(unit: Selection) -> UnitMiniatures:
    if any(each.kind in ("statline", "hull") for part in unit.walk() for each in part.profiles):
        # Beside a true statline, what looks like another game's is a table of damage.
        for part in unit.walk():
            part.profiles = [each for each in part.profiles if each.kind != "foreign"]
    found = UnitMiniatures()
    _search(unit, above=(), inherited=[], wearer=None, found=found)
    _share_statlines(found.groups)
    return found


def _share_statlines(groups: list[Miniatures]) -> None:
    """A statline that several models share may be written on just one of them, but a leader's is his own."""
    holders: Counter[str] = Counter()
    for group in groups:
        if group.statline and not group.has_anothers_statline:
            holders[group.statline.name] += group.count

    def suits(group: Miniatures, line: Figures) -> bool:
        unlike = model_words(line.name) - words(group.name)
        return not unlike or not (unlike & _LEADERS or holders[line.name] == 1 < group.count)

    lines = list({group.statline.name: group.statline for group in groups if group.statline}.values())
    for group in groups:
        held = group.statline
        if held is None or (group.has_anothers_statline and holders[held.name] and not suits(group, held)):
            alike = [line for line in lines[:MAX_STATLINES] if words(line.name) & words(group.name)]
            group.statline = _likeliest(group.name, [line for line in alike if suits(group, line)])


def _search(
    node: Selection,
    *,
    above: tuple[Selection, ...],
    inherited: list[Figures],
    wearer: Selection | None,
    found: UnitMiniatures,
) -> list[Miniatures]:
    """The groups at or under a selection. `wearer` is the model that it is part of, if it is."""
    if not node.number:
        return []
    own = _statlines(node)
    if wearer and _is_worn(node, own, wearer, inherited):
        own = []
    start, inner, gear = len(found.groups), [], []
    lines, model = (own + inherited)[:MAX_STATLINES], node if node.type == "model" else wearer
    for child in node.children:
        held = _search(child, above=(*above, node), inherited=lines, wearer=model, found=found)
        inner += held
        if child.number and not held:
            gear.append(child)
    taken = {words(each.statline.name) for each in inner if each.statline}
    own, inherited = ([line for line in each if words(line.name) not in taken] for each in (own, inherited))
    if inner and node.type != "model":
        for line in list(own):
            if boss := next((each for each in gear if _is_a_leader(each, line)), None):
                inner.append(Miniatures(boss, (*above, node), boss.number, line, boss.name, boss.children))
                found.groups.append(inner[-1])
                gear.remove(boss)
                own.remove(line)
    # An upgrade such as a suit of armour or a promotion brings a statline of its own.
    worn = [line for each in gear for part in each.walk() for line in _statlines(part)][:1]
    group = None
    if not inner or node.type == "model" or _is_itself_a_model(node, own, inner):
        if own or (worn and node.type == "model"):
            group = _group(node, above, worn or own)
        elif named := _named_in(node, inherited, wearer):
            group = _group(node, above, named, inherited=True)
        elif not inner and _is_typed_a_model(node, above, inherited):
            group = _group(node, above, inherited, inherited=True)
    if group:
        group.gear = gear
        found.groups.insert(start, group)
        found.unused += [each for each in own if group.statline and _is_another(each, group.statline)]
        return [group, *inner]
    if inner:
        found.shared.append((node, gear, inner))
        found.unused += own
    return inner


def _named_in(node: Selection, inherited: list[Figures], wearer: Selection | None) -> list[Figures]:
    """The statlines further up that bear a selection's name."""
    if wearer and node.type == "upgrade":
        return []
    name = model_words(counted(node.name)[1])
    several = node.number > 1 or is_armed(node.name)
    return [
        line
        for line in inherited
        if name == model_words(line.name) or (several and name and name < model_words(line.name))
    ]


def _is_a_leader(upgrade: Selection, unused: Figures) -> bool:
    """Whether it is the model of a statline that no other has, as "Veteran Sergeant" is of "Sergeant"."""
    is_weapon = any(
        each.kind == "weapon" and words(each.name) == words(upgrade.name) for each in upgrade.profiles
    )
    return not is_weapon and bool(model_words(upgrade.name) & words(unused.name) & _LEADERS)


def _is_typed_a_model(node: Selection, above: tuple[Selection, ...], inherited: list[Figures]) -> bool:
    if node.type == "unit":
        return bool(inherited)
    weapon = any(each.kind == "weapon" and words(each.name) == words(node.name) for each in node.profiles)
    return node.type == "model" and not (above and weapon)


def _group(
    node: Selection, above: tuple[Selection, ...], lines: Sequence[Figures], *, inherited: bool = False
) -> Miniatures:
    each, name = counted(node.name) if node.number == 1 else (1, node.name)
    statline = _likeliest(name, lines)
    its_own = statline and (not inherited or words(statline.name) == words(name))
    if statline and its_own and _is_better_name(statline.name, name, node.type):
        name = statline.name
    return Miniatures(node, above=above, count=node.number * each, statline=statline, name=name)


def _statlines(node: Selection) -> list[Figures]:
    return [each for each in node.profiles if each.kind in MODELS][:MAX_STATLINES]


def _is_worn(node: Selection, own: list[Figures], wearer: Selection, inherited: list[Figures]) -> bool:
    """Whether an upgrade's statline is its model's own, rather than that of a drone or a pet."""
    if not own or node.type != "upgrade" or node.number > wearer.number:
        return False
    name = model_words(wearer.name)
    has_one = _statlines(wearer) or any(name & words(line.name) for line in inherited)
    return not has_one or any(name <= words(line.name) for line in own)


def _is_itself_a_model(node: Selection, own: list[Figures], inner: list[Miniatures]) -> bool:
    """Whether a unit is itself a model, as a character with a retinue or a transport is."""
    named = any(line.name.casefold() == node.name.casefold() for line in own)
    is_one = not is_plural(unadorned(node.name).strip()) and not model_words(node.name) & _SQUADS
    # With a statline that nobody under it has, and a like name or none of them sharing its statlines.
    apart = (
        not any(each.statline in node.profiles for each in inner) and sum(each.count for each in inner) < 4
    )
    alike = any(model_words(line.name) == model_words(node.name) for line in own)
    return named or (is_one and bool(own) and (alike or apart)) or not any(each.on_foot for each in inner)


def _is_another(line: Figures, chosen: Figures) -> bool:
    """Whether a second statline is another model's, and not the same one's when it is damaged."""
    return line.kind == chosen.kind != "hull" and model_words(line.name) != model_words(chosen.name)


def _likeliest(name: str, lines: Sequence[Figures]) -> Figures | None:
    return max(lines, key=lambda line: _likeness(name, line), default=None)


def _likeness(name: str, line: Figures) -> tuple[bool, bool, float]:
    ours, theirs = model_words(name), words(line.name)
    return (
        words(name) == theirs,
        not (theirs - ours) & _LEADERS,
        len(ours & theirs) / (len(ours | theirs) or 1),
    )


def _is_better_name(profile: str, name: str, type: str) -> bool:
    """Whether the statline's name is the better one for the model."""
    ours, theirs = words(name), words(profile)
    if not theirs or any(letter.isdigit() for letter in profile):
        return False
    if ours == theirs:
        return "," in name or len(profile) < len(name)
    return ours < theirs or (type == "upgrade" and not ours & theirs)
