"""Games as a table, for any player."""

import pyarrow.parquet as pq
import pytest


@pytest.mark.parametrize("game", ["upper", "small-adversary", "served-joker", "saving-joker"])
@pytest.mark.parametrize("kind", ["epsilon", "function"])
def test_each_row_has_the_box_points_loss_and_luck_of_a_review(book, tmp_path, game, kind):
    file = tmp_path / "games.parquet"
    how = {"epsilon": 0.3} if kind == "epsilon" else {"player": lambda now: now.legal_actions[-1]}
    played = book.simulate(30, 1, game, output=file, **how)
    rows = pq.read_table(file).to_pylist()
    reviewed = book.review(file, last_roll=False)
    assert not reviewed.warnings  # as it would be if any points were wrong
    assert sum(each.final for each in reviewed) / 30 == pytest.approx(played.mean)
    for row, decision in zip(rows, (decision for each in reviewed for decision in each.decisions), strict=True):
        assert (row["loss"], row["luck"]) == pytest.approx((decision.loss, decision.luck), abs=1e-9)
        assert row["action"] == f"score {row['box']}" or row["box"] is row["points"] is None


def test_any_player_can_start_from_a_card(book, tmp_path):
    file = tmp_path / "games.parquet"
    for player in ("greedy", lambda now: now.best_action):
        played = book.simulate(20, 1, "upper", player=player, card="sixes=30", output=file)
        assert played.player in ("greedy", "the function")
        assert set(pq.read_table(file)["turn"].to_pylist()) == {2, 3, 4, 5, 6}
        assert played.mean >= 30
