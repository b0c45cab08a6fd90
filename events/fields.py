"""Field types that requests and events share. Their limits are the service's stated limits."""

from typing import Annotated

from msgspec import Meta

SLUG = "[a-z0-9][a-z0-9_-]{0,63}"
DICE = "(([1-9]|1[0-9]|20)?[dD]([2-9]|[1-9][0-9]|100)( *[+-] *[0-9]{1,3})?)|[0-9]{1,3}"
MAX_COUNT = 1000
MAX_NAME = 120
MAX_TEXT = 10_000

Slug = Annotated[
    str,
    Meta(
        pattern=f"^{SLUG}$",
        examples=["vex"],
        extra={"hint": "Use up to 64 lower-case letters, digits, hyphens and underscores, such as car-park."},
    ),
]
Name = Annotated[
    str,
    Meta(
        min_length=1,
        max_length=MAX_NAME,
        pattern=r"^[^\x00-\x1f\x7f]*[^\x00-\x20\x7f][^\x00-\x1f\x7f]*$",
        examples=["Vex"],
        extra={"hint": "Give some text, on one line."},
    ),
]
Text = Annotated[str, Meta(max_length=MAX_TEXT, extra={"long": True})]
Markdown = Annotated[str, Meta(max_length=MAX_TEXT, description="In Markdown.", extra={"long": True})]
PictureId = Annotated[
    str,
    Meta(
        pattern="^[0-9a-f]{32}$",
        examples=["5f0c1e7a9b3d4c6e8a2f1b0d7c9e3a45"],
        extra={"refers": "picture", "hint": "Give the id of a picture that has been uploaded."},
    ),
]
RealMoment = Annotated[
    str,
    Meta(
        max_length=40,
        description="A real date and time, with its zone.",
        examples=["2026-03-05T19:00:00+01:00"],
        extra={"format": "date-time"},
    ),
]
Count = Annotated[int, Meta(ge=1, le=MAX_COUNT)]
Amount = Annotated[int, Meta(ge=0, le=MAX_COUNT)]
Modifier = Annotated[int, Meta(ge=-10, le=10)]
Inches = Annotated[float, Meta(ge=0, le=1000)]
DiceExpression = (
    Annotated[
        str,
        Meta(
            pattern=f"^ *({DICE}) *$",
            examples=["D6+2"],
            extra={"hint": "Give a number or up to 20 dice of 2 to 100 sides, such as 5, D6+2 or 2D6-1."},
        ),
    ]
    | Annotated[int, Meta(ge=0, le=999)]
)
