"""The declared routes, put on an application with their document."""

import threading
from functools import cache

import msgspec
from flask import Flask, Response
from flask_swagger_ui import get_swaggerui_blueprint

from app.api.call import reply
from app.api.errors import answer_problem
from app.api.openapi import DOCUMENT_PATH, HEALTH_PATH, document
from app.api.route import PREFIX, ROUTES
from app.context import context_of
from events.discovery import import_all
from events.log.branches import CAMPAIGNS

# Swagger UI starts from an inline script and styles itself inline. It shows nothing of any user's.
_DOCS_POLICY = "default-src 'self' 'unsafe-inline' data:; frame-ancestors 'none'"
_DOCUMENT_LOCK = threading.Lock()


def add_api(app: Flask) -> None:
    import_all("app.api.routes")
    for each in ROUTES:
        app.add_url_rule(PREFIX + each.path, each.handler.__name__, each.serve, methods=[each.method])
    app.add_url_rule(HEALTH_PATH, view_func=health)
    app.add_url_rule(DOCUMENT_PATH, view_func=openapi)
    app.register_error_handler(Exception, answer_problem)
    _add_docs(app)


def health() -> Response:
    CAMPAIGNS.first(context_of().tracker.db)
    return reply({"status": "ok"})


def openapi() -> Response:
    # It takes seconds to make, which those who ask at the same moment must not each spend.
    with _DOCUMENT_LOCK:
        return Response(_encoded_document(), content_type="application/json")


@cache
def _encoded_document() -> bytes:
    return msgspec.json.encode(document())


def _add_docs(app: Flask) -> None:
    # With a validatorUrl, the page would fetch a badge from the internet.
    config = {"app_name": "Infestation Tracker API", "layout": "BaseLayout", "validatorUrl": None}
    docs = get_swaggerui_blueprint("/docs", DOCUMENT_PATH, config | {"defaultModelsExpandDepth": 0})

    def with_policy(response: Response) -> Response:
        response.headers["Content-Security-Policy"] = _DOCS_POLICY
        return response

    docs.after_request(with_policy)
    app.register_blueprint(docs)
    for rule in app.url_map.iter_rules("swagger_ui.show"):
        rule.strict_slashes = False
