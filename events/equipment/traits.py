"""All that a weapon can do beyond its figures. Any traits may be combined, on a weapon or on a round."""

from typing import Literal

Trait = Literal[
    # In close combat.
    "melee",  # made for close combat
    "pistol",  # shoots with one hand, and is a hand weapon while loaded
    "two_handed",  # S+1 in both hands (W11)
    "unwieldy",  # -1 to hit in one hand (W11)
    "spear",  # +1 I against riders and fliers, -1 to hit where cramped (W11)
    "power",  # allows no armour save (C5)
    "stun",  # can knock out the living (W10)
    "shield",  # a suppressor shield (W9)
    "accessory",  # makes a gun fit to club with (W2)
    "noisy",  # is heard in close combat (W3)
    # In the shooter's hands.
    "one_handed",  # shoots with one hand, but is no pistol (W5)
    "thrown",  # is thrown with one hand (W12)
    "bulky",  # needs an ogryn or a vehicle (W6)
    "mount_only",  # belongs on terminator armour or a vehicle, and the GM is told if it is not (W8, A8)
    "silent",  # is not heard when it shoots (W3)
    # Rolling to hit.
    "random_shots",  # rolls a die of `shots` sides for its shots
    "salvo",  # used alone, fires up to D3 shots at +1; takes a targeter (W8)
    "curved",  # +1 at long range for a practised shooter (W6)
    "guided",  # may re-roll a miss (W6)
    "dud",  # a natural 6 does nothing (W16)
    # Who is hit.
    "template",  # all under the template, automatically (A5)
    "blast",  # all under a marker, which scatters on a miss; a `radius` implies it
    "scatter",  # beyond short range, also all within 1" of the target (W6)
    # What a hit does. With no `s`, a weapon with any of the first six does not wound.
    "web",  # entangles (W7)
    "flash",  # dazzles or blinds (W14)
    "smoke",  # leaves that cloud (W15)
    "blind",  # leaves that cloud (W15)
    "stumm",  # leaves that cloud (W15)
    "knockdown",  # leaves that cloud (W15)
    "gas",  # allows no save, but spares zombies and the masked (W6, Z7)
    "poison",  # does nothing to zombies, as a shot or as a blow (Z7)
    "fire_only",  # harms only by setting alight (W16)
    "knock_back",  # throws back a target that it does not kill (W6)
    "headshot_only",  # a body shot does nothing to a zombie (Z6)
    "light_missile",  # armour of 4+ or better saves on 2+ (W4)
    "heavy_missile",  # armour of 4+ saves on 3+ (W4)
    "stone",  # does nothing to armour of 4+ or better (W4)
    # What firing costs.
    "grenade",  # runs out of the type fired on a natural 6, in place of an ammo roll (A4)
    "makeshift",  # is made in a battle, carried three to a hand, and used once (W16)
    "unreliable",  # rolls for ammo on every shot (A6)
    "canister",  # one shot to a canister (A7)
    "seizes",  # three 1s jam it until it is repaired (A8)
    "overheats",  # hot plasma (A9)
    "capacitor",  # rests for a turn after firing (A9)
]
