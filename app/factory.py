"""The one place where the service is wired together."""

from flask import Flask

from app.api.blueprint import add_api
from app.api.reading import MAX_BODY
from app.api.shared_page import add_shared_pages
from app.api.viewpoint import with_viewpoints
from app.context import Context
from app.cors import allow_origins
from app.framing import forbid_framing
from app.heavy.queue import HeavyWork
from app.services.tracker import Tracker
from app.settings import Settings
from app.web import add_pages
from app.web.public.routes import add_public_page


def create_app(
    settings: Settings | None = None, tracker: Tracker | None = None, heavy: HeavyWork | None = None
) -> Flask:
    """The Flask application, on the database that `settings` names unless a `tracker` is given.

    With a `tracker` and no `heavy`, as in a test, no process is started for heavy work.
    """
    heavy = heavy or HeavyWork(processes=tracker is None)
    settings = settings or Settings()
    app = Flask("app", static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = MAX_BODY
    app.extensions["infestation"] = Context(settings, tracker or Tracker(settings.db), heavy)
    add_api(app)
    add_shared_pages(app)
    add_pages(app)
    add_public_page(app)
    forbid_framing(app)
    allow_origins(app, settings.allow_origins)
    app.wsgi_app = with_viewpoints(app.wsgi_app)  # type: ignore[assignment]
    return app
