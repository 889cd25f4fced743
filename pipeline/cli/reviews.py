"""How a review is printed."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .output import Records, count, points, print_csv, print_table, say, spell

if TYPE_CHECKING:
    from .. import GameReview, Review, ReviewedDecision, ReviewSummary

MOST_UNASKED = 2  # games; of more, only the summary is printed
MOST_IN_DETAIL = 10  # games; a table sums up a longer log
NAMELESS = "(no name)"


def decision_records(reviewed: Any) -> Records:
    for game in reviewed["games"]:
        totals = {"game_luck": game["luck"], "par": game["par"], "errors": game["errors"], "final": game["final"]}
        for decision in game["decisions"]:
            notes = {"kind": decision.pop("kind", None), "aided": decision.pop("aided", False)}
            notes["for_a_goal"] = decision.pop("for_a_goal", False)
            notes["method"] = decision.pop("method", "exact")
            later = {"player": game["player"], "chance_lost": decision.pop("chance_lost", None)}
            yield {"id": game["id"], **decision, **totals, **notes, **later}


def print_review(reviewed: Review, each_game: bool) -> None:
    summary = reviewed.summary
    assert summary
    if summary.players:
        say(f"{reviewed.game}, {count(len(reviewed.games), 'game')}")
        _print_league(summary.players)

    shows_games = each_game or len(reviewed.games) <= MOST_UNASKED or not summary.games
    if shows_games:
        _print_games(reviewed)

    if summary.players and each_game:
        for player, own in summary.players.items():
            _print_summary(player, own)
    elif not summary.players and len(reviewed.games) > 1:
        _print_summary("", summary)

    if not shows_games:
        say("--each-game shows the single games, and each player's kinds of mistake.")
    _print_notes(reviewed)


def print_played(reviewed: Review) -> None:
    """Print the end of a game in the terminal, whose decisions the coach has judged as they were made."""
    (game,) = reviewed.games
    _print_heading(reviewed, game)
    _print_result(game)
    _print_notes(reviewed)


def _print_notes(reviewed: Review) -> None:
    if reviewed.method == "learned":
        say("These figures are learned, not exact, except in the last turns of a game.")
        if reviewed.margin:
            say(f"A play that loses less than {reviewed.margin:.1f} is graded close. That is no mistake.")
    elif reviewed.method:
        say("These figures are exact.")
    if reviewed.passed_over:
        say(f"Columns passed over: {spell(reviewed.passed_over)}.")


def _ranked(players: dict[str, ReviewSummary]) -> list[str]:
    """The player who gives away least comes first. One who has no rating has no place."""
    losses = {player: own.loss_per_game or 0 for player, own in players.items() if own.rating is not None}
    return sorted(losses, key=losses.__getitem__)


def _print_league(players: dict[str, ReviewSummary]) -> None:
    ranked = _ranked(players)
    rows = [_league_row(place, player, players[player]) for place, player in enumerate(ranked, 1)]
    if rows:
        print_table(list(rows[0]), (row.values() for row in rows))
        say("Luck, and the points given away with their standard error, are for one game.")
    for player, own in players.items():
        name = spell(player or NAMELESS)
        if player not in ranked:
            say(f"Not ranked: {name}. That takes most of a finished game played without aid.")
        elif own.unrated_games:
            say(f"Left out as unfinished, or aided in every mistake: {count(own.unrated_games, 'game')} of {name}.")
    say()


def _league_row(place: int, player: str, own: ReviewSummary) -> dict[str, object]:
    assert own.loss_per_game is not None
    return {
        "": place,
        "player": player or NAMELESS,
        "games": own.games,
        **({} if own.wins is None else {"wins": own.wins}),
        "mean score": f"{own.mean_score:.1f}",
        "luck": f"{own.luck_per_game:+.1f}",
        "given away": _with_error(own.loss_per_game, own.standard_error),
        "costliest mistake": own.kinds[0].title if own.kinds else "",
    }


def print_league_as_csv(players: dict[str, ReviewSummary], method: str | None) -> None:
    """Those who have no place come last, with no figure of their skill."""
    ranked = _ranked(players)
    rows = []
    for player in dict.fromkeys([*ranked, *players]):
        own = players[player]
        is_ranked = player in ranked
        rows.append(
            {
                "rank": ranked.index(player) + 1 if is_ranked else None,
                "player": player,
                "games": own.games,
                "wins": own.wins,
                "mean_score": own.mean_score,
                "luck_per_game": own.luck_per_game,
                "loss_per_game": own.loss_per_game if is_ranked else None,
                "standard_error": own.standard_error if is_ranked else None,
                "costliest_mistake": own.kinds[0].kind if own.kinds else None,
                "method": method or "exact",
            }
        )
    print_csv(list(rows[0]), (row.values() for row in rows))


def _print_games(reviewed: Review) -> None:
    if len(reviewed.games) > MOST_IN_DETAIL:
        columns = ["id", "par", "luck", "errors", "final", "mean_loss", "finished"]
        print_table(columns, ([getattr(game, column) for column in columns] for game in reviewed.games))
        say("\n--each-game --format csv and --format json have every decision.\n")
        return
    for game in reviewed.games:
        _print_heading(reviewed, game)
        _print_decisions(game)
        _print_result(game)


def _print_heading(reviewed: Review, game: GameReview) -> None:
    say(f"{reviewed.game}, game {spell(game.id)}{'' if game.finished else ' (unfinished)'}")


def _print_summary(player: str, summary: ReviewSummary) -> None:
    who = spell(player) or "The player"
    if summary.loss_per_game is None or summary.rating is None:
        say(f"{who} has no rating, which needs most of a finished game played without aid.")
        return
    loss = _with_error(summary.loss_per_game, summary.standard_error)
    say(f"{who} gave away {loss} points a game, over {count(summary.games, 'game')}.", bold=True)
    if summary.games > (recent := summary.recent_games):
        rating = _with_error(summary.rating, summary.rating_standard_error)
        say(f"It was {summary.trend[recent - 1]:.1f} over the first {recent}, and is {rating} over the last {recent}.")
    say(f"The mean score was {summary.mean_score:.1f}, with luck of {summary.luck_per_game:+.1f} a game.")
    if summary.unrated_games:
        say(f"Left out as unfinished, or aided in every mistake: {count(summary.unrated_games, 'game')}.")
    if summary.kinds:
        rows = []
        for kind in summary.kinds:
            worst = kind.worst[0].decision
            example = f"{spell(worst.dice)}: {worst.action} lost {lost(worst)}; best was {worst.best}"
            rows.append([kind.title, f"{kind.loss_per_game:.2f}", kind.count, example])
        print_table(["mistake", "points a game", "times", "the worst"], rows)
    say()


def _with_error(figure: float, error: float | None) -> str:
    return f"{figure:.1f}" if error is None else f"{figure:.1f} ± {error:.1f}"


def lost(decision: ReviewedDecision) -> str:
    """Return what a decision is graded by: a chance, or else points."""
    return f"{decision.chance_lost:.2%}" if decision.chance_lost else points(decision.loss, decision.method)


def _print_decisions(game: GameReview) -> None:
    rows = []
    for each in game.decisions:
        action = f"adversary: {each.action}" if each.by == "adversary" else each.action
        best = "" if each.grade == "best" else each.best
        rows.append([each.turn, each.dice, action, best, lost(each), each.grade])
    print_table(["turn", "dice", "action", "best", "loss", "grade"], rows)


def _print_result(game: GameReview) -> None:
    final = f"Final {game.final}" if game.finished else f"Expected final {points(game.final, game.method)}"
    luck = f"{'-' if game.luck < 0 else '+'} luck {points(abs(game.luck), game.method)}"
    say(f"{final} = par {points(game.par, game.method)} {luck} - errors {points(game.errors, game.method)}", bold=True)
    say(f"Mean loss {game.mean_loss:.3f} over {count(game.choices, 'real choice')}.")
    if judged := sum(bool(decision.for_a_goal) for decision in game.decisions):
        plays = count(judged, "play")
        say(f"Graded by the chance of winning or of a target: {plays}, which gave away {game.chance_lost:.2%} of it.")
    for slip in game.costliest:
        say(f"  Turn {slip.turn}, {spell(slip.dice)}: {slip.action} lost {lost(slip)}; best was {slip.best}.")
    say()
