"""`export` and `import`."""

import io
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import IO, Any

import click
import msgspec

from app.cli.base import db_option, main, opened, progress
from app.files.archives.importing import staged
from app.files.archives.reading import looks_like_archive
from app.files.archives.writing import Archive
from app.files.chronicle import markdown, page, story
from app.files.limits import MAX_FILE
from app.files.packs import survivor_counters
from app.files.reading import read_list
from app.files.sheets.template import template_csv, template_xlsx
from app.files.tables import TABLES, as_csv
from app.problems import Problem
from app.services import branches, campaigns, imports
from app.services.branch_reader import BranchReader
from app.services.tokens import OWNER
from app.services.tracker import Tracker
from events.fields import Name, Slug
from events.log.branches import MAIN, CampaignRow
from projections.story import counted, statline
from rules.survivors.army_list import SheetReading

_OPTIONS_OF = {"archive": (), "chronicle": ("branch", "battle", "from_day", "html"), "template": ("branch",)}


def _of_type(kind: Any, hint: str) -> Callable[[click.Context, click.Parameter, str | None], str | None]:
    def check(_context: click.Context, _option: click.Parameter, text: str | None) -> str | None:
        try:
            return None if text is None else str(msgspec.convert(text.encode().decode().strip(), kind))
        except (UnicodeError, msgspec.ValidationError):
            raise click.BadParameter(hint) from None

    return check


_slug = _of_type(Slug, "Use up to 64 lower-case letters, digits, hyphens and underscores.")
_name = _of_type(Name, "Give up to 120 characters, on one line.")


@main.command("export")
@click.argument("what", type=click.Choice(["archive", "chronicle", "template", *TABLES]), default="archive")
@click.option("--campaign", callback=_slug, help="Its id. Needed if there are several.")
@click.option("--branch", callback=_slug, help="For a chronicle or a table. Default: main.")
@click.option("--battle", callback=_slug, help="Tell only this battle.")
@click.option("--from-day", type=click.IntRange(1), help="Start the chronicle on this day.")
@click.option("--html", is_flag=True, help="Write the chronicle as HTML, as for a file named .html.")
@click.option("--separator", type=click.Choice(["comma", "semicolon"]), help="For a table. Default: comma.")
@click.option(
    "--output", "-o", type=click.Path(dir_okay=False, path_type=Path), help="A new file. Default: print it."
)
@db_option
def export(what: str, campaign: str | None, output: Path | None, db: Path, **options: Any) -> None:
    """Write a campaign's archive, its chronicle, one of its tables as CSV, or a sheet to fill in."""
    _refuse_others(options, _OPTIONS_OF.get(what, ("branch", "separator")), f"`export {what}`")
    if output and output.exists():
        raise click.ClickException(f"{output} is there already. Choose a new name.")
    suffix = output.suffix.lower() if output else ""
    template = template_xlsx if suffix == ".xlsx" else template_csv
    if what == "template" and not (campaign or options["branch"]):
        _write([template()], output)
        return
    with opened(db) as tracker:
        chosen = _campaign(tracker, campaign)
        if what == "archive":
            _write(_with_progress(Archive(tracker, chosen)), output)
            return
        reader = BranchReader(tracker, branches.find(tracker, chosen, options["branch"] or MAIN), OWNER)
        if what == "template":
            _write([template(reader.state)], output)
            return
        if what in TABLES:
            _write(as_csv(TABLES[what](reader), options["separator"] or "comma"), output)
            return
        if options["battle"]:
            chronicle = story.of_battle(reader, options["battle"])
        else:
            chronicle = story.of_campaign(reader, options["from_day"] or 1)
        render = page.as_html if options["html"] or suffix in (".html", ".htm") else markdown.as_markdown
        _write([render(chronicle).encode()], output)


@main.command("import")
@click.argument("file", type=click.File("rb"))
@click.option("--id", callback=_slug, help="For an archive: the new campaign's id. Default: its own.")
@click.option("--campaign", callback=_slug, help="For a roster or a sheet. Needed if there are several.")
@click.option("--branch", callback=_slug, help="Default: main.")
@click.option("--player", callback=_name, help="The player of every survivor imported.")
@click.option("--party", callback=_name, help="The party of every survivor imported.")
@click.option("--only", multiple=True, help="Ids from the preview, with commas between them.")
@click.option("--mends", help="What to put right in the preview, as JSON.")
@click.option("--layout", help="How to read a sheet, as JSON. A preview lists the choices.")
@click.option("--encoding", help="Of a roster or a sheet, such as cp1252. Default: a guess.")
@click.option("--preview", is_flag=True, help="Show what would be imported, and write nothing.")
@db_option
def import_(file: io.BufferedReader, db: Path, **options: Any) -> None:
    """Import an archive as a new campaign, or a roster or a sheet into one. FILE may be - for stdin."""
    # Standard input cannot be rewound, and a pipe's own peek may give only a few bytes.
    whole = io.BufferedReader(file)
    if options["id"] or looks_like_archive(whole.peek()[:4096]):
        _refuse_others(options, ("id", "preview"), "an archive")
        size = Path(file.name).stat().st_size if Path(getattr(file, "name", "")).is_file() else 0
        _import_archive(whole, size=size, db=db, id=options["id"], preview=options["preview"])
        return
    # Imported here, so that no other command waits for marshmallow.
    from app.api.mends import layout_in, mends_in

    data, layout = whole.read(MAX_FILE + 1), layout_in(options["layout"])
    only = imports.ids_in(",".join(options["only"])) if options["only"] else None
    choices = imports.ImportChoices(
        player=options["player"], party=options["party"], only=only, mends=mends_in(options["mends"])
    )
    with opened(db) as tracker:
        branch = branches.find(tracker, _campaign(tracker, options["campaign"]), options["branch"] or MAIN)
        counters = survivor_counters(BranchReader(tracker, branch, OWNER).state)
        take = imports.preview if options["preview"] else imports.import_list
        try:
            army = read_list(data, options["encoding"], layout=layout, counters=counters)
            outcome = take(tracker, OWNER, branch, army, choices)
        except Problem as problem:
            if sheet := problem.more.get("sheet"):
                click.echo("\n".join(_choices(msgspec.convert(sheet, SheetReading))), err=True)
            raise
        if options["preview"] and outcome.sheet:
            click.echo("\n".join(_choices(outcome.sheet)))
        click.echo("\n".join(_report(outcome)))


def _choices(sheet: SheetReading) -> Iterator[str]:
    for table in sheet.tables if len(sheet.tables) > 1 else ():
        state = " (read)" * (table.id == sheet.table) + " (hidden)" * table.hidden
        yield f'Table "{table.id}"{state}: {" / ".join(", ".join(row) for row in table.cells)}'
    yield f"Columns: {', '.join(f'{each.name} = {each.field}' for each in sheet.columns)}"
    yield """To change it: --layout '{"table": "B2:K9", "across": true, "columns": {"BS": "bs-roll"}}'"""


def _import_archive(file: IO[bytes], *, size: int, db: Path, id: str | None, preview: bool) -> None:
    with progress("Checking", size) as done, staged(file, done) as archive:
        what = f"{counted(archive.events, 'event')} on {counted(len(archive.branches), 'branch', 'branches')}"
        if preview:
            said = f"The archive of {archive.header.name} is sound: {what}. Nothing was written."
        else:
            with opened(db, create=True) as tracker:
                try:
                    archive.copy_ahead(tracker, id)
                    said = f"Imported {archive.header.name} as {archive.install(tracker, id).id}: {what}."
                except Problem as taken:
                    raise click.ClickException(f"{taken.detail} Give it with --id.") from None
    click.echo(said)


def _report(outcome: imports.RosterImport) -> Iterator[str]:
    for each in outcome.survivors:
        p = each.profile
        save = f"{p.save}+" if p.save else "-"
        stats = f"{statline(p)} Sv{save}"
        gained = [f"{name} {count}" for name, count in each.counters.items()]
        gained += [*(f"{name} x{count}" for name, count in each.items.items()), *each.marks]
        details = [stats, ", ".join(each.weapons), each.player, each.party, "; ".join(gained)]
        yield "  ".join(filter(None, [f"{each.id}: {each.name}", *details]))
    yield from (f"Skipped {each.name}: {each.reason}" for each in outcome.skipped)
    yield from (f"Warning: {warning}" for warning in outcome.warnings)
    count = counted(len(outcome.survivors), "survivor")
    count += "" if outcome.points is None else f" from a list of {outcome.points} points"
    yield f"Imported {count}, as action {outcome.action}." if outcome.action else f"Would import {count}."


def _refuse_others(options: dict[str, Any], allowed: tuple[str, ...], what: str) -> None:
    for name, value in options.items():
        if value and name not in allowed:
            raise click.UsageError(f"--{name.replace('_', '-')} does not apply to {what}.")


def _campaign(tracker: Tracker, id: str | None) -> CampaignRow:
    if id:
        return campaigns.find(tracker, OWNER, id)
    if len(found := campaigns.visible(tracker, OWNER)) != 1:
        ids = ", ".join(each.id for each in found)
        raise click.ClickException(
            f"Choose with --campaign: {ids}." if found else "There is no campaign yet."
        )
    return found[0]


def _with_progress(archive: Archive) -> Iterator[bytes]:
    with progress("Exporting", archive.lines) as done:
        for piece in archive:
            yield piece
            done(piece.count(b"\n"))


def _write(pieces: Iterable[bytes], output: Path | None) -> None:
    if output is None:
        for piece in pieces:
            sys.stdout.buffer.write(piece)
        sys.stdout.buffer.flush()
        return
    # An export that fails half way must not be left looking like a whole one.
    unfinished = output.with_name(f"{output.name}.part")
    try:
        with unfinished.open("wb") as file:
            file.writelines(pieces)
        unfinished.replace(output)
    finally:
        unfinished.unlink(missing_ok=True)
    click.echo(f"Wrote {output}.")
