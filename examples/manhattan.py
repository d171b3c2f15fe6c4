"""Manhattan distance, as a program that tilelab can audit.

tilelab audit --size 2x4 --exec "python3 examples/manhattan.py"
"""

import sys


def manhattan(board: list[int], goal: list[int], cols: int) -> int:
    """The sum of every tile's distance from its home. The blank is no tile."""
    home = {tile: divmod(cell, cols) for cell, tile in enumerate(goal)}
    return sum(
        abs(cell // cols - home[tile][0]) + abs(cell % cols - home[tile][1])
        for cell, tile in enumerate(board)
        if tile != 0
    )


def main() -> None:
    for line in sys.stdin:
        rows, cols, *tiles = map(int, line.split())
        print(manhattan(tiles[: rows * cols], tiles[rows * cols :], cols), flush=True)


if __name__ == "__main__":
    main()
