"""The build side: a module per stage, from rules to Parquet."""
