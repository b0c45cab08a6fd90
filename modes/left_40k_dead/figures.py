"""The game's profiles and weapons (L1, L2, L6, L8, L9). Nothing has armour, and nothing has AP."""

from msgspec.structs import replace

from events.figures import Profile
from modes.common.forces import Arm, mob

# The published profile has no Ld, so it has that of the campaign's default survivor.
SURVIVOR = Profile(ws=4, bs=4, s=3, t=4, w=2, i=4, a=2, ld=7, save=None)
_INFECTED = Profile(ws=3, bs=0, s=3, t=3, w=1, i=3, a=1, ld=0, save=None)

PACKAGES = {
    "pistol": (Arm("pistol", "pistol", 12, 3), Arm("close-combat-weapon")),
    "shotgun": (Arm("shotgun", "assault", 12, 4, shots=2),),
    "smg": (Arm("smg", "rapid_fire", 24, 4),),
}
FINDS = {
    "sniper-rifle": Arm("sniper-rifle", "heavy", 36, rules=("sniper",)),
    "assault-rifle": Arm("assault-rifle", "assault", 24, 4, shots=2),
    "assault-shotgun": Arm("assault-shotgun", "assault", 12, 4, shots=3),
}

# The safe room is entered as a vehicle is, from this near.
BOARDING = 2

GROUP = mob("infected", _INFECTED, 3, "fearless")
ADVANCED = {
    "hunter": mob("Hunter", replace(_INFECTED, t=4, a=2), 1, "fearless", "jump"),
    "smoker": mob("Smoker", replace(_INFECTED, bs=3, t=4), 1, "fearless"),
    "boomer": mob("Boomer", replace(_INFECTED, bs=3, t=4), 1, "fearless"),
}
TONGUE = Arm("tongue", "assault", 24, 3)
VOMIT = Arm("vomit", "assault", 12)
BOSSES = {
    "tank": mob(
        "Tank",
        replace(_INFECTED, ws=4, bs=3, s=5, t=5, w=2),
        1,
        "fearless",
        arms=(Arm("debris", "assault", 12, 4),),
    ),
    "witch": mob("Witch", replace(_INFECTED, ws=4, s=4, t=4, w=2, a=2), 1, "fearless", "rending", "fleet"),
}
