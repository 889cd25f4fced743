"""Stage `sample`: the statistics of a game with columns, from games that its network plays."""

from ...game.card import Card
from ...game.rulebook import Rulebook
from ...learned.model import ColumnModel
from ...learned.readings import Reading
from ...learned.sample import sample_games
from ...store.editor import Editor
from ...store.manifest import Manifest
from ...store.parquet import PartWriter, by_column, read_network, read_rows
from ...store.parts import SAMPLE
from ...store.parts.network import SAMPLED_GAMES
from ..report import Report


def take_sample(manifest: Manifest, editor: Editor, report: Report, threads: int | None) -> Manifest:
    """Return the manifest with new statistics."""
    with report.stage(manifest.name, "sample"):
        readings = (Reading(**row) for row in read_rows(editor.folder, manifest, "stored_readings"))
        model = ColumnModel(Rulebook(manifest.game), readings)
        network = model.stored_network(*read_network(editor.folder, manifest))
        sample = sample_games(model, network, Card(manifest.game), SAMPLED_GAMES, 0, threads)

        writer = PartWriter(editor, manifest.name, SAMPLE)
        writer.write("samples", [by_column("samples", [(sample.games, sample.standard_error, sample.bonus_chance)])])
        writer.write("distribution", [by_column("distribution", sample.distribution)])
        writer.write("box_stats", [by_column("box_stats", sample.boxes)])
    return manifest.with_part(SAMPLE, writer.files)
