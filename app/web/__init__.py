"""The pages. They read through the services, and write through the public API."""

from flask import Flask

from app.web.assets import serve_asset
from app.web.page import PAGES
from app.web.rendering import error_page
from app.web.words import for_page
from events.discovery import import_all


def add_pages(app: Flask) -> None:
    import_all("app.web")
    for each in PAGES:
        app.add_url_rule(each.path, each.endpoint, each.serve, methods=[each.method])
    app.add_url_rule("/static/<version>/<path:name>", "asset", serve_asset)
    app.extensions["error_page"] = error_page
    app.extensions["for_page"] = for_page
