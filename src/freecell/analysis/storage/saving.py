"""Writing results that are held in memory."""

from freecell.analysis.execution.chunks import checksum
from freecell.analysis.reporting.totals import Totals
from freecell.analysis.storage import checkpoints
from freecell.analysis.storage.checkpoints import Checkpoint
from freecell.analysis.storage.coverage import BOARDS
from freecell.analysis.storage.encoding import stamped
from freecell.analysis.storage.writing import check_overwritable, claim, write_rows
from freecell.solver.many import Job
from freecell.solver.rows import Rows

_BLOCK_ROWS = 1 << 14


def save(path: str, rows: Rows, census: Totals | None, force: bool) -> None:
    """A census's totals go beside its rows. They do not say which deals they cover, and so do not resume."""
    rows = rows if "options" in rows else stamped(Job(), rows)  # The first release's pickles have none.
    fields = list(rows.columns)
    with claim(path) as file:
        check_overwritable(file, path, force, "pass force=True")
        if census:
            checkpoints.check_free(path)
        blocks = (rows[at : at + _BLOCK_ROWS] for at in range(0, len(rows), _BLOCK_ROWS))
        write_rows(file, path, fields, blocks)
        checkpoints.remove(path)
        if census:
            totals = Totals()
            totals.add(census)
            totals.kept, totals.checksum = len(rows), checksum(rows)
            checkpoints.save(path, Checkpoint(totals, None, fields, "", {BOARDS: [0, 0]}))
