"""A LeetCode-style solver that returns a length, and the loop that lets tilelab check it.

tilelab check --size 2x3 --exec "python3 examples/sliding_puzzle.py"
"""

import sys
from collections import deque

Grid = list[list[int]]


def slidingPuzzle(board: Grid, goal: Grid | None = None) -> int:
    """The fewest moves to the goal, or -1. The goal has the blank last unless it is given."""
    rows, cols = len(board), len(board[0])
    start = tuple(tile for row in board for tile in row)
    target = tuple(tile for row in goal for tile in row) if goal else (*range(1, rows * cols), 0)
    steps = ((-1, 0), (0, -1), (0, 1), (1, 0))
    neighbours = [
        [(r + dr) * cols + c + dc for dr, dc in steps if 0 <= r + dr < rows and 0 <= c + dc < cols]
        for r in range(rows)
        for c in range(cols)
    ]
    distance = {start: 0}
    queue = deque([start])
    while queue:
        state = queue.popleft()
        if state == target:
            return distance[state]
        blank = state.index(0)
        for cell in neighbours[blank]:
            tiles = list(state)
            tiles[blank], tiles[cell] = tiles[cell], 0
            child = tuple(tiles)
            if child not in distance:
                distance[child] = distance[state] + 1
                queue.append(child)
    return -1


def main() -> None:
    for line in sys.stdin:
        rows, cols, *tiles = map(int, line.split())
        grids = [tiles[first : first + cols] for first in range(0, len(tiles), cols)]
        # Without the flush, the answer would wait in a buffer while tilelab waits for it.
        print(slidingPuzzle(grids[:rows], grids[rows:]), flush=True)


if __name__ == "__main__":
    main()
