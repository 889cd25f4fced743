"""Stage `catalog`: bring rollbook.duckdb up to date with every whole game in the folder."""

from ...store.editor import Editor
from ...store.manifest import Manifest
from ...store.stamp import Stamp
from ..choose import recall
from ..report import Report


def publish(editor: Editor, built: list[Manifest], report: Report, counts_with: str, force: bool) -> list[Manifest]:
    """Return the manifests that the catalog now serves. The stage's time is reported with the game `counts_with`."""
    folder = editor.folder
    just_built = {manifest.name for manifest in built}
    others = [_other_game(editor, name, report) for name in folder.names() if name not in just_built]
    manifests = sorted([*built, *filter(None, others)], key=lambda manifest: manifest.name)

    old_stamp, stamp = Stamp.stored(folder), Stamp.describing(folder, manifests)
    if force or not stamp.same_catalog(old_stamp):
        with report.stage(counts_with, "catalog"):
            _replace_catalog(editor, manifests)
            stamp = Stamp.describing(folder, manifests)
    if stamp != old_stamp:
        editor.write_text(folder.stamp, stamp.to_json())
    return manifests


def _replace_catalog(editor: Editor, manifests: list[Manifest]) -> None:
    from ...store.catalog import write_catalog  # 0.4 s, which a build with nothing to do need not pay

    folder, draft = editor.folder, editor.draft()
    write_catalog(folder, manifests, draft)
    folder.catalog.with_suffix(".duckdb.wal").unlink(missing_ok=True)  # a shell's, for the old catalog
    editor.publish(draft, folder.catalog)


def _other_game(editor: Editor, name: str, report: Report) -> Manifest | None:
    """Return the manifest of a game that this build was not asked for, if its tables are whole."""
    folder = editor.folder
    manifest = recall(folder, name)
    if manifest is None:
        if not folder.manifest_path(name).exists():
            return None  # only what a killed build left
        problems = [f"{folder.manifest_path(name)} is damaged"]
    else:
        if folder.manifest(name) is None:
            editor.commit(manifest)  # from the catalog's copy
        problems = list(folder.faults(name, manifest.files, hash_up_to=0).values())
    if problems:
        report.say(f"Warning: {name} is left out of the catalog: {folder.needs_build(problems[0], name)}")
        return None
    return manifest
