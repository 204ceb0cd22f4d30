"""Results files. `writing`, `reading`, `resuming`, `retrying` and `merging` say what happens to a row.

They share `lines` and `parquet`, the formats; `census`, the totals beside a file; `locking` and `streaming`.
"""
