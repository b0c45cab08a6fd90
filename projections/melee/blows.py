"""Close combat in words."""

from events.melee.blows import BlowsStruck, FoeSought
from projections.story import Names, attack_result, counted, spoken, tells


@tells(BlowsStruck)
def _struck(event: BlowsStruck, names: Names) -> str:
    target = names[event.target]
    weapon = f" with the {spoken(event.weapon)}" if event.weapon else ""
    bites = f", for {counted(event.bites, 'bite')}" if event.bites else ""
    result = attack_result(event.hits, event.wounds, event.saved, event.ignored)
    if event.repels:
        return f"{names.does(event.attacker, 'meets')} the charge of {target}{weapon}: {result}."
    need = f"needing {event.need}+" if event.need > 1 else "and cannot miss"
    noise = " The din carries." if event.noisy else ""
    attacks = names.does(event.attacker, f"makes {counted(event.attacks, 'attack')}")
    return f"{attacks} on {target}{weapon}, {need}: {result}{bites}.{noise}"


@tells(FoeSought)
def _sought(event: FoeSought, names: Names) -> str:
    finds = names.verb(event.model, "finds a foe" if event.found else "finds nobody")
    return f"{names.does(event.model, 'gropes')} through the cloud, and {finds}."
