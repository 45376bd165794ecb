"""`minesweeper admin review`: judging the stored wins and held duels again."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer

from minesweeper_app.commands.hold_under import hold_times
from minesweeper_app.terminal_text import escape_for_terminal

if TYPE_CHECKING:
    from minesweeper.service.scores.review_stored import NewVerdict, ReviewPlan

app = typer.Typer()


@app.command()
def review(
    context: typer.Context,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only list the changes.")] = False,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Make them without asking.")] = False,
    hold_under: Annotated[
        str | None,
        typer.Option(
            metavar="TIMES",
            help="As for `serve`, to judge by other times.",
            show_default="the server's own",
        ),
    ] = None,
) -> None:
    """Judge stored wins and held duels by today's rules. Lists and asks first; rulings stay."""
    from minesweeper.service.matches.review_held import releasable, release
    from minesweeper.service.scores.review_stored import apply_review, plan_review

    times = None if hold_under is None else hold_times(hold_under)
    with context.obj.backend() as found:
        backend = found if times is None else replace(found, hold_under=times)
        typer.echo(f"Hold times in seconds: {backend.hold_under}")
        plan, duels = plan_review(backend), releasable(backend)
        _show(plan)
        if duels:
            typer.echo(f"Held duels that would be rated: {' '.join(duels)}")
        if (plan.verdicts or duels) and not dry_run and (yes or _confirmed()):
            apply_review(backend, plan.verdicts)
            typer.echo(f"Verdicts changed: {len(plan.verdicts)}")
            if duels:
                typer.echo(f"Duels rated: {sum(release(backend, it) for it in duels)}")
        else:
            typer.echo("Nothing was changed.")
    if plan.damaged_games:
        typer.echo(f"Damaged games, not judged: {' '.join(plan.damaged_games)}", err=True)
        raise typer.Exit(1)


def _confirmed() -> bool:
    try:
        return typer.confirm("Make these changes?")
    except typer.Abort:
        typer.echo("\nNo answer. To make them without being asked, add --yes.")
        return False


def _show(plan: ReviewPlan) -> None:
    changes = [verdict for verdict in plan.verdicts if verdict.before != verdict.after]
    for verdict in changes:
        typer.echo(_line(verdict))
    typer.echo(
        f"Wins read: {plan.wins_read}\n"
        f"Would leave the leaderboards: {sum(not change.before for change in changes)}\n"
        f"Would rank: {sum(not change.after for change in changes)}"
    )
    if unseen := len(plan.verdicts) - len(changes):
        typer.echo(f"New verdicts that a ruling, trust or another reason overrides: {unseen}")


def _line(verdict: NewVerdict) -> str:
    before, after = (",".join(reasons) or "ranked" for reasons in (verdict.before, verdict.after))
    return (
        f"{verdict.game_id}  {verdict.difficulty:12} {verdict.mode:8} "
        f"{verdict.time_ms / 1000:8.3f} s  {f'{before} -> {after}':30}  "
        f"{verdict.player.id}  {escape_for_terminal(verdict.player.name)}"
    )
