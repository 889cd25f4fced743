"""The pipeline, in the order that it runs.

    model       rolls, scores and states: what the later stages work on; see ../job.py
    values      solve and write, with `odds`
    strategy
    stats
    targets
    duel        in tiles; see build/duel
    network     `learn`, in place of all those, for a game with columns
    puzzle      once, for all games
    catalog     once, for all games

A module that is named after an exact part has `build(job, writer)`, which writes that part's tables.
"""
