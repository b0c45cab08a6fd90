"""How a page is declared, and what it is handed."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, TypeVar
from urllib.parse import urlencode

from flask import Response, request, url_for

from app.api.auth import csrf_token
from app.api.call import ApiCall
from app.api.route import PREFIX
from app.api.viewpoint import Viewpoint
from app.context import context_of
from app.problems import invalid, not_allowed
from app.services.permissions import Permissions
from app.services.proposals.views import ProposalView, in_hand
from app.services.tokens import Role
from app.web.figures import FiguresInForce
from app.web.gains import Gains
from app.web.rendering import render
from app.web.shortlists import lately_gone
from app.web.supplies import Supplies
from events.log.branches import CAMPAIGNS, MAIN
from projections.state.campaign import Campaign

BRANCH = "/c/<campaign>/<branch>"

Handler = TypeVar("Handler", bound=Callable[..., Response])

# A console has about a hundred links, and they are the same from one tap to the next.
_query = lru_cache(maxsize=1024)(urlencode)


class Visit(ApiCall):
    """A request for a page, by someone who is signed in. Templates know it as `visit`."""

    @property
    def state(self) -> Campaign:
        return self.reader.state

    @property
    def in_campaign(self) -> bool:
        return "branch" in self.path

    @property
    def campaign_has_twin(self) -> bool:
        """Whether it is an imported copy that could be taken for another campaign here."""
        this, db = self.campaign, self.tracker.db
        return bool(
            this.imported_at
            and CAMPAIGNS.first(db, "name = ? AND key != ? AND NOT hidden", this.name, this.key)
        )

    @property
    def runs(self) -> bool:
        """Whether they have a GM's rights on this branch."""
        return self.caller.runs(self.branch)

    @cached_property
    def may(self) -> Permissions:
        return Permissions(self.reader)

    @cached_property
    def figures(self) -> FiguresInForce:
        return FiguresInForce(self.state)

    @cached_property
    def gains(self) -> Gains:
        return Gains(self.state, self.may)

    @cached_property
    def supplies(self) -> Supplies:
        return Supplies(self.state)

    @cached_property
    def lately_gone(self) -> tuple[str, ...]:
        return lately_gone(self.reader)

    @cached_property
    def proposals(self) -> list[ProposalView]:
        return in_hand(self.tracker, self.reader)

    @property
    def csrf(self) -> str:
        return csrf_token(self.caller)

    def is_a(self, role: str) -> bool:
        return self.caller.role >= Role[role.upper()]

    def url(self, path: str = "", *, branch: str | None = None, **query: object) -> str:
        """A page of this branch, or of another in this campaign. Parameters that are None are left out."""
        address = f"{request.script_root}/c/{self.campaign.id}/{branch or self.branch.id}/{path}".rstrip("/")
        given = _query(tuple((name, str(value)) for name, value in query.items() if value is not None))
        return f"{address}?{given}" if given else address

    def url_as(self, player: str | None, path: str = "", **query: object) -> str:
        """A page as that player sees it or, with None, for a shared screen."""
        root = self.request.script_root
        return root + Viewpoint(player).prefix + self.url(path, branch=None, **query).removeprefix(root)

    @property
    def api(self) -> str:
        return request.script_root + PREFIX

    @property
    def campaign_api(self) -> str:
        return f"{self.api}/campaigns/{self.campaign.id}"

    @property
    def branch_api(self) -> str:
        return f"{self.campaign_api}/branches/{self.branch.id}"

    def picture_url(self, id: str, thumbnail: bool = False) -> str:
        return f"{self.campaign_api}/pictures/{id}" + "?thumbnail=true" * thumbnail

    def number(self, name: str) -> int | None:
        """A whole number from the query string."""
        if (text := self.request.args.get(name)) is None:
            return None
        if not (text.isascii() and text.isdigit() and len(text) < 16):
            raise invalid(name, f"The address is damaged: its {name} should be a whole number.")
        return int(text)

    def menu(self) -> list["Link"]:
        """The entries that this visitor may follow, in order."""
        path = {"campaign": self.campaign.id, "branch": self.branch.id} if self.in_campaign else {}
        links = []
        for each in sorted(PAGES, key=lambda page: page.nav.order if page.nav else 0):
            own = path if each.path.startswith(BRANCH) else {}
            if each.nav and each.admits(self) and (own or "<" not in each.path) and each.nav.wanted(self):
                links.append(Link(each.nav, url_for(each.endpoint, **own)))  # type: ignore[arg-type]
        return links

    def render(self, template: str | list[str], /, **values: Any) -> Response:
        return render(template, visit=self, on_main=not self.in_campaign or self.branch.id == MAIN, **values)


@dataclass(frozen=True)
class Nav:
    """A page's entry in the menu. `icon` is a symbol in icons.svg.

    Those with no `section` make up the main bar; the rest are listed, with their `about`, under More.
    """

    label: str
    icon: str
    order: int
    section: str = ""
    about: str = ""
    wanted: Callable[[Visit], bool] = field(default=lambda visit: True)


@dataclass(frozen=True)
class Link:
    nav: Nav
    url: str


@dataclass(frozen=True)
class Page:
    """A handler takes a `Visit`, or the path's parts where `role` is None and anyone may come.

    A page that is `for_runner` needs a GM's rights on its branch, which players have on their own.
    """

    path: str
    role: Role | None
    handler: Callable[..., Response]
    nav: Nav | None = None
    for_runner: bool = False
    method: str = "GET"

    @property
    def endpoint(self) -> str:
        return f"{self.handler.__module__}.{self.handler.__name__}".replace(".", "-")

    def admits(self, visit: Visit) -> bool:
        if self.role and visit.caller.role < self.role:
            return False
        return not self.for_runner or (visit.in_campaign and visit.runs)

    def serve(self, **path: str) -> Response:
        if self.role is None:
            return self.handler(**path)
        visit = Visit(context_of(), request, path)
        # Another campaign's member is told that nothing is here, whatever their role.
        if visit.in_campaign:
            _ = visit.branch
        if not self.admits(visit):
            whom = {Role.OWNER: "the owner", Role.PLAYER: "players"}.get(self.role, "a GM")
            raise not_allowed(f"That page is for {whom}.")
        return self.handler(visit)


PAGES: list[Page] = []


def page(path: str, role: Role | None = Role.VIEWER, **more: Any) -> Callable[[Handler], Handler]:
    """Declare a page, for this role and those above it. `more` takes the other fields of a `Page`."""

    def register(handler: Handler) -> Handler:
        PAGES.append(Page(path, role, handler, **more))
        return handler

    return register
