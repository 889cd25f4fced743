"""The read side: thin Python over the SQL macros. It never imports the solver."""
