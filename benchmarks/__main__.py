import sys

from . import builds, bulk, chances, duel, learned_chances, learning, lookups, maxi, players, scale, site, solver, trust
from .harness import heading

ROWS = {
    "solve": solver.against_the_peer,
    "peak": solver.against_the_peak,
    "avx2": solver.vector_widths,
    "bonus": solver.bonus_rolls,
    "builds": builds.whole_builds,
    "compile": builds.first_compilation,
    "catalog": builds.one_more_game,
    "lookups": lookups.single_lookups,
    "advise": lookups.beside_the_release,
    "policy": lookups.a_policy,
    "bulk": bulk.million_positions,
    "simulate": bulk.simulation,
    "review": bulk.reviews,
    "site": site.offline_advice,
    "columns": site.advice_with_columns,
    "history": site.long_history,
    "chances": site.chances,
    "stats": chances.distribution,
    "targets": chances.targets,
    "duel": duel.duels,
    "evaluate": players.evaluation,
    "compare": players.comparison,
    "gym": players.environment,
    "win": players.winning,
    "rate": scale.rate,
    "cluster": scale.cluster,
    "yacht": scale.yacht,
    "maxi": maxi.full_solve,
    "learn": learning.curves,
    "trust": trust.trust,
    "race": learned_chances.learned_chances,
    "long": learning.long_run,
}
ONLY_BY_NAME = {"win", "yacht", "maxi", "race", "long"}

if unknown := set(sys.argv[1:]) - set(ROWS):
    sys.exit(f"No benchmark is called {unknown.pop()}. Choose from: {', '.join(ROWS)}.")
heading()
for name in sys.argv[1:] or [name for name in ROWS if name not in ONLY_BY_NAME]:
    ROWS[name]()
