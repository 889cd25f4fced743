"""The SQL behind every lookup. Each file opens with the question that it answers.

What to know before changing it:

Old folders. A catalog stores the macros of the release that built it. When they differ from this release's,
store/connection.py makes this release's in memory, over the stored tables. So `internal` macros may change freely, but
a stored table must keep its columns.

Old clients. The macros must run in DuckDB 1.4.4, so write `case`, not `if()`.

Arguments. Inside a macro, a column name that the caller passes means the macro's own column of that name, if it has
one. So internal tables say `of_game`, and a macro reads its other arguments first, in a step with no table.

Planning. DuckDB plans a macro anew at each call, and that is most of a lookup's time. Work that does not depend on the
position belongs in rules.sql or options.sql.

Lambdas. A lambda copies a captured struct for each element, and works a macro's argument out again for each. Pass plain
columns.

Joins. DuckDB picks their order from guesses. A join on the game and a computed key can pair every row first, so the
view `strategy` joins on one key that is unique across games. A test watches its plan.
"""
