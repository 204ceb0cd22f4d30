"""Reads solutions as programs print them and people publish them, and replays them.

- `catalogues` splits a text that holds the solutions of many deals;
- `moves` finds the moves of one, some of which may be `loose_moves` that only a board can spell out;
- `plans` reads and writes them as a planner's actions;
- `conventions` replays them, filling in what their author left unsaid;
- `answers` does all that for whatever a solver says of a board.
"""
