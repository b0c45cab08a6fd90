"""Hits on a vehicle, from shots, blasts, blows and webs (V1, V3, W7)."""

from events.vehicles import VehicleStruck, VehicleWebShot
from projections.state.campaign import Campaign
from projections.state.vehicles import Vehicle
from rules.action import Events
from rules.core.charts import AUTOMATIC
from rules.table import Table

OPEN_TOPPED = 1
FAST = 6


def to_strike_vehicle(vehicle: Vehicle) -> int:
    """V3: blows cannot miss a halted vehicle. They need 4+ under 6" of speed, and otherwise 6."""
    return AUTOMATIC if not vehicle.speed else 4 if vehicle.speed < FAST else 6


def strike_vehicle(
    table: Table, vehicle: Vehicle, strength: int, hits: int, *, shot: bool = True, blast: bool = False
) -> Events:
    """D6 + S for each hit: equal to the AV glances, and more penetrates. The GM rolls the damage."""
    if hits <= 0:
        return
    glances_on = vehicle.av - strength
    glancing, penetrating = 0, hits if glances_on < 1 else 0
    if 1 <= glances_on <= 6:
        faces = table.roll("penetrate", hits, f"to get through {vehicle.name}'s armour", need=glances_on)
        glancing, penetrating = faces.count(glances_on), sum(face > glances_on for face in faces)
    flimsy = not vehicle.closed
    rolls = (glancing + penetrating) * (2 if flimsy and blast else 1)
    modifier = OPEN_TOPPED if flimsy and shot and rolls else 0
    yield VehicleStruck(vehicle.id, strength, hits, glancing, penetrating, rolls, modifier)


def to_web(campaign: Campaign, vehicle: Vehicle) -> int:
    """W7: what a heavy webber needs, which goes by speed and not by BS. 1 is automatic."""
    band = (vehicle.speed > 0) + (vehicle.speed >= FAST) + (vehicle.speed > 12)
    return campaign.house_rules.heavy_webber_chart[band]


def web_vehicle(vehicle: Vehicle, hit: bool) -> Events:
    yield VehicleWebShot(vehicle.id, hit)
