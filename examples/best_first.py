"""A small solver to benchmark: best-first search. As a command, it takes a board a line (--keep-alive)."""

import heapq
import sys

from freecell import Board, Move


def cost(board: Board) -> int:
    """Cards not yet home, cards in cells, and cards that lie on a lower one."""
    ranks = [["A23456789TJQK".index(card[0]) for card in column] for column in board.columns]
    blocking = sum(rank > min(column[:i]) for column in ranks for i, rank in enumerate(column) if i)
    return 2 * blocking + sum(card is not None for card in board.cells) - sum(board.foundations.values())


def solve(start: Board) -> list[Move] | str:
    queue, seen = [(0, 0, start)], set()
    while queue:
        board = heapq.heappop(queue)[2]
        if board.is_won():
            return board.history
        for move in board.legal_moves(distinct=True):
            child = board.copy()
            child.push(move)
            child.autoplay()
            if child.key() not in seen:
                seen.add(child.key())
                heapq.heappush(queue, (cost(child), -len(seen), child))
    return "unsolvable"


if __name__ == "__main__":
    for line in sys.stdin:
        answer = solve(Board.parse(line))
        print(answer if isinstance(answer, str) else " ".join(map(str, answer)), flush=True)
