"""The documented observations and actions of a batch, worked out from a Board."""

import numpy as np

import reference


def observation(board):
    rows = dict.fromkeys(reference.DECK, (18, 0, 0))
    for place, column in enumerate(board.columns):
        rows |= {card: (place, under, len(column) - 1 - under) for under, card in enumerate(column)}
    rows |= {card: (10 + i, 0, 0) for i, card in enumerate(board.cells) if card}
    rows |= {card: (19 + i, 0, 0) for i, card in enumerate(board.spares) if card}
    return np.array(list(rows.values())).T


def documented_action(board, move):
    if move.source in "xyz":
        return 260 + 10 * "xyz".index(move.source) + reference.COLUMN_NAMES.index(move.target)
    if move.target not in reference.COLUMN_NAMES:
        way = int(move.target != "h")
    else:
        column = board.columns[reference.COLUMN_NAMES.index(move.target)]
        way = 2 if not column else 3 if column[-1][1] in "CD" else 4
    return 52 * way + reference.DECK.index(board.moved_cards(move)[0])


def legal_actions(board):
    return {documented_action(board, move) for move in board.legal_moves(distinct=not any(board.spares))}
