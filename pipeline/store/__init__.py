"""The data folder: manifests, Parquet files and the catalog."""
