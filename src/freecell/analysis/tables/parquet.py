"""The rows of a Parquet file, through PyArrow."""

from collections.abc import Iterator
from typing import BinaryIO

from freecell.analysis.tables.table import BLOCK_ROWS, Block, Table
from freecell.errors import InputError
from freecell.support.extras import require

pq, pa = (require(module, "parquet", "a .parquet file") for module in ("pyarrow.parquet", "pyarrow"))


def read_blocks(table: Table, file: BinaryIO) -> Iterator[Block]:
    try:
        source = pq.ParquetFile(file)
        titles = {name: title for title in source.schema_arrow.names if (name := table.field_of(title))}
        row = 1
        for group in range(source.num_row_groups):
            for block in source.iter_batches(BLOCK_ROWS, [group], list(titles.values()), use_threads=False):
                entries = {name: block.column(title).to_pylist() for name, title in titles.items()}
                yield Block(entries, list(range(row, row + block.num_rows)))
                row += block.num_rows
    except (pa.ArrowException, OSError, ValueError, KeyError) as error:
        cause = " ".join(str(error).split())
        raise InputError(f"{table.path} is not a whole Parquet file ({cause})") from None
