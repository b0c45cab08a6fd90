"""What the factory hands to every view."""

from dataclasses import dataclass, field

from flask import Flask, current_app

from app.heavy.queue import HeavyWork
from app.services.tracker import Tracker
from app.settings import Settings


@dataclass(frozen=True)
class Context:
    settings: Settings
    tracker: Tracker
    heavy: HeavyWork = field(default_factory=HeavyWork)


def context_of(app: Flask | None = None) -> Context:
    context: Context = (app or current_app).extensions["infestation"]
    return context
