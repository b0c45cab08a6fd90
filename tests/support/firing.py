"""Short ways to fire in rule tests. Vex shoots, at the mob and at short range, unless told otherwise."""

import copy

from events.shooting import ShotFired
from projections.story import tell_all


def aimed(weapon, **fields):
    """A shot's fields. One that is given as None is left out."""
    given = {"shooter": "vex", "weapon": weapon, "target": "mob", "range": "short"} | fields
    return {field: value for field, value in given.items() if value is not None}


def request(weapon, **fields):
    return {"type": "shoot", **aimed(weapon, **fields)}


def shoot(game, weapon, dice=None, **fields):
    """Fire, and give the event that says how it went."""
    events = game.do("shoot", dice=dice or {}, **aimed(weapon, **fields))
    return next(event for event in events if isinstance(event, ShotFired))


def refusal(game, weapon, **fields):
    """The rule that forbids a shot, or the field that is wrong with it."""
    refused = game.refused("shoot", **aimed(weapon, **fields))
    return refused.rule if hasattr(refused, "rule") else refused.field


def trial(game, weapon, face=1, **fields):
    """A copy of the game after a shot in which every die that was not given shows one face."""
    twin = copy.copy(game)
    twin.facts, twin.chance = list(game.facts), lambda call: min(face, call.sides)
    twin.shot = shoot(twin, weapon, **fields)
    return twin


def needs(game, weapon, **fields):
    return trial(game, weapon, **fields).shot.need


def rolled(game):
    """By name, what each of the last action's rolls needed."""
    return {roll.name: roll.need for fact in game.last.facts for roll in fact.rolls}


def told(game):
    return tell_all(game.last.facts)


def status(game, weapon, carrier="vex"):
    return game[carrier].weapons[weapon].status


def under(model, count=1, partly=0):
    return {"model": model, "count": count, "partly": partly}


def start_battle(game, id="docks"):
    game.do("battle.start", battle=id)


def next_turn(game, id="docks", **dice):
    game.do("turn.next", battle=id, dice=dice)
