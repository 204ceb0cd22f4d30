"""Running the work: chunks, the process pool, executors and Dask."""
