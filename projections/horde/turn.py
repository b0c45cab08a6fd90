"""What the zombies' turn leaves behind, and the noise that waits for it."""

from events.battles import TurnStarted
from events.core.positions import Point
from events.horde import (
    FlamerTried,
    Lure,
    NoiseMade,
    WindChanged,
    ZombiesHeld,
    ZombiesMerged,
    ZombiesMoved,
    ZombiesParted,
    ZombiesTurnBegan,
)
from events.melee.blows import BlowsStruck
from events.shooting import ShotFired
from events.vehicles import VehicleAttacked
from projections.core.world import change_scene, change_world, unlink, without
from projections.fold import folds, reacts_to
from projections.state.campaign import Campaign
from projections.state.positions import position
from projections.state.world import Sound


def _hear(
    campaign: Campaign, battle: str | None, kind: Lure, by: str | None, at: Point | None = None
) -> None:
    if battle not in campaign.battles:
        return
    world = campaign.world
    if at is None and world.positions:
        # A sound stays where it was made, though its maker moves on.
        at = position(campaign, by)
    scene, sound = world.scene(battle), Sound(kind, campaign.battles[battle].turn, by, at)
    if sound not in scene.sounds:
        change_scene(campaign, battle, sounds=(*scene.sounds, sound))


@folds(NoiseMade)
def _noise(campaign: Campaign, event: NoiseMade) -> None:
    _hear(campaign, event.battle, event.kind, event.by, event.at)


@reacts_to(ShotFired)
def _gunfire(campaign: Campaign, event: ShotFired) -> None:
    if shooter := campaign.model(event.shooter):
        if event.noisy and not event.thrown:
            _hear(campaign, shooter.battle, "gunfire", shooter.id)
        if event.explodes and event.duds < event.shots:
            kind: Lure = "explosion" if event.noisy else "flash"
            _hear(campaign, shooter.battle, kind, event.target)


@reacts_to(BlowsStruck, VehicleAttacked)
def _chain_weapon(campaign: Campaign, event: BlowsStruck | VehicleAttacked) -> None:
    if event.noisy and (attacker := campaign.model(event.attacker)):
        _hear(campaign, attacker.battle, "chain_weapon", attacker.id)


@reacts_to(TurnStarted)
def _fade(campaign: Campaign, event: TurnStarted) -> None:
    if (scene := campaign.world.scene(event.battle)).sounds:
        fresh = [sound for sound in scene.sounds if sound.turn >= event.turn - 1]
        change_scene(campaign, event.battle, sounds=tuple(fresh))


@folds(WindChanged)
def _blow(campaign: Campaign, event: WindChanged) -> None:
    change_world(campaign, winds=campaign.world.winds | {event.battle: event.wind})


@folds(ZombiesTurnBegan)
def _begin(campaign: Campaign, event: ZombiesTurnBegan) -> None:
    change_scene(campaign, event.battle, sounds=(), zombies_moved=event.turn)


@folds(ZombiesMerged, ZombiesParted)
def _link(campaign: Campaign, event: ZombiesMerged | ZombiesParted) -> None:
    unlink(campaign, event.groups)
    if len(event.groups) > 1:
        change_world(campaign, shambles=(*campaign.world.shambles, event.groups))


@folds(ZombiesHeld)
def _hold(campaign: Campaign, event: ZombiesHeld) -> None:
    if not event.some:
        change_world(campaign, baffled=without(campaign.world.baffled, [event.zombies]))


@folds(ZombiesMoved)
def _move(campaign: Campaign, event: ZombiesMoved) -> None:
    if event.some:
        return
    baffled = without(campaign.world.baffled, event.groups)
    if event.blocked and event.blocked.detour == "stops":
        baffled |= dict.fromkeys(event.groups, event.blocked)
    change_world(campaign, baffled=baffled, positions=campaign.world.positions | event.to)


@folds(FlamerTried)
def _try_flamer(campaign: Campaign, event: FlamerTried) -> None:
    if event.passed:
        tried = campaign.world.flamers_tried
        change_world(
            campaign, flamers_tried=tried | {event.zombies: (*tried.get(event.zombies, ()), event.weapon)}
        )
