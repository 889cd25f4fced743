"""A build keeps to what a container allows, and gets over a damaged cache of compiled code."""

import psutil
import pytest

from rollbook import machine
from rollbook.solver.kernel.ahead import compiling_ahead
from rollbook.solver.kernel.jit import awaits_caching
from tests.support import ask, cli, process, rules_options


def test_a_containers_limits_count_and_not_the_hosts(fresh, monkeypatch):
    monkeypatch.setattr(machine, "_duckdb_defaults", lambda: (1, 0.8e9))
    assert machine.default_threads() == 1
    assert machine.free_memory() == pytest.approx(max(0, 1e9 - psutil.Process().memory_info().rss), abs=2e7)
    cli("build", "--game", "maxi-yatzy").fails(2, "GB of memory", "MB is free")


@pytest.mark.slow
def test_a_kernel_that_is_compiled_ahead_comes_from_the_cache(tmp_path, monkeypatch):
    (tmp_path / "halving.py").write_text(
        "from rollbook.solver.kernel.jit import kernel\n@kernel\ndef half(x): return x / 2\n"
        "def warm_up():\n    half(1.0)"
    )
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    from halving import half, warm_up

    with compiling_ahead(half, warm_up, threads=2):
        assert awaits_caching(half)
    assert half(3.0) == 1.5
    assert (sum(half.stats.cache_hits.values()), awaits_caching(half)) == (1, False)


@pytest.mark.sweep
def test_an_emptied_cache_file_is_compiled_again(fresh, tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    build = ["build", "--force", "--values-only", *rules_options(["one-die"])]
    assert process(*build).status == 0
    for pattern in ("*.nbc", "*.nbi"):
        cached = list((tmp_path / "cache").rglob(pattern))
        for path in cached:
            path.write_bytes(b"")
        assert process(*build).status == 0
        assert cached and all(path.stat().st_size > 0 for path in cached)
    assert ask("verify")["games"][0]["ok"]
