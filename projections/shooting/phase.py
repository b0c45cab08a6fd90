"""What each model has done with this turn's shooting phase."""

from msgspec.structs import replace

from events.battles import BattleEnded, TurnStarted
from events.shooting import PhaseSpent, ShotFired, ShotLanded, ShotStrayed
from events.zombies import ZombiesDestroyed, ZombiesRemoved, ZombiesSplit
from projections.fold import folds, reacts_to
from projections.state.campaign import Campaign
from projections.state.phase import Phase, Stray


def phase_of(campaign: Campaign, id: str) -> Phase:
    model, phase = campaign.model(id), campaign.phases.get(id)
    battle = model.battle if model else None
    return phase if phase and phase.battle == battle else Phase(battle)


@folds(ShotFired)
def _fire(campaign: Campaign, event: ShotFired) -> None:
    id, phases = event.shooter, campaign.phases
    if (shooter := campaign.model(id)) is None or shooter.battle is None:
        # Outside a battle there are no turns, and every shot has a phase to itself.
        phases.pop(id, None)
    elif (phase := phases.get(id)) and phase.battle == shooter.battle:
        shots = phase.shots | {event.weapon: phase.shots.get(event.weapon, 0) + event.shots}
        phases[id] = Phase(phase.battle, shots, phase.busy, phase.busy_by)
    else:
        phases[id] = Phase(shooter.battle, {event.weapon: event.shots})


@folds(PhaseSpent)
def _spend(campaign: Campaign, event: PhaseSpent) -> None:
    campaign.phases[event.model] = replace(
        phase_of(campaign, event.model), busy=event.doing, busy_by=event.rule
    )


@folds(ShotStrayed)
def _stray(campaign: Campaign, event: ShotStrayed) -> None:
    stray = Stray(event.type, event.round, event.markers)
    campaign.phases[event.shooter] = replace(phase_of(campaign, event.shooter), stray=stray)


@folds(ShotLanded)
def _land(campaign: Campaign, event: ShotLanded) -> None:
    phase = phase_of(campaign, event.shooter)
    if stray := phase.stray:
        left = replace(stray, markers=stray.markers - 1) if stray.markers > 1 else None
        campaign.phases[event.shooter] = replace(phase, stray=left)


@reacts_to(ZombiesSplit)
def _split(campaign: Campaign, event: ZombiesSplit) -> None:
    if phase := campaign.phases.get(event.zombies):
        campaign.phases[event.into] = replace(phase, stray=None)


@reacts_to(ZombiesDestroyed, ZombiesRemoved)
def _lose_group(campaign: Campaign, event: ZombiesDestroyed | ZombiesRemoved) -> None:
    # Its id may be used again, by a group that has done nothing yet.
    if not event.left:
        campaign.phases.pop(event.zombies, None)


@reacts_to(TurnStarted, BattleEnded)
def _forget(campaign: Campaign, event: TurnStarted | BattleEnded) -> None:
    for id in [id for id, phase in campaign.phases.items() if phase.battle == event.battle]:
        del campaign.phases[id]
