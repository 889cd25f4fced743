"""The pipeline, in the order that it runs.

    model       rolls, scores and states: what the later stages work on; see ../job.py
    values      solve and write, with `odds`
    strategy
    stats
    targets
    duel        in tiles; see build/duel
    puzzle      once, for all games
    catalog     once, for all games

A module that is named after a stored part has `build(job, writer)`, which writes that part's tables.
"""
