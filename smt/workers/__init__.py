"""Where work runs: in child processes, in a pool of them, or on a Dask cluster."""
