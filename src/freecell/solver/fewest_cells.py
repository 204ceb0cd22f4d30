from freecell._core import Board

with_cells = Board._with_cells
