"""A model's name in a refusal or a prompt, with a verb that agrees: "Porters have", but "Hicks has"."""

from projections.grammar import agreed, possessive, sounds_plural
from projections.state.models import Model, ZombieGroup
from projections.state.vehicles import Vehicle


def _is_plural(model: Model | Vehicle) -> bool:
    return isinstance(model, ZombieGroup) and not model.was and sounds_plural(model.name)


def verb(model: Model | Vehicle, phrase: str) -> str:
    """`phrase` starts with a singular verb."""
    return agreed(phrase, plural=_is_plural(model))


def does(model: Model | Vehicle, phrase: str) -> str:
    return f"{model.name} {verb(model, phrase)}"


def whose(model: Model) -> str:
    return possessive(model.name, plural=_is_plural(model))
