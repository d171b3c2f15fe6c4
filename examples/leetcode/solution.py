"""The fewest moves that solve a 2x3 board, or -1, written as LeetCode takes it.

tilelab check --program examples/leetcode/solution.py --style leetcode
"""

from collections import deque

NEIGHBOURS = ((1, 3), (0, 2, 4), (1, 5), (0, 4), (1, 3, 5), (2, 4))


class Solution:
    def slidingPuzzle(self, board: list[list[int]]) -> int:
        start = (*board[0], *board[1])
        distance: dict[tuple[int, ...], int] = {start: 0}
        frontier: deque[tuple[int, ...]] = deque([start])
        while frontier:
            state = frontier.popleft()
            if state == (1, 2, 3, 4, 5, 0):
                return distance[state]
            blank = state.index(0)
            for cell in NEIGHBOURS[blank]:
                tiles = list(state)
                tiles[blank], tiles[cell] = tiles[cell], 0
                if (child := tuple(tiles)) not in distance:
                    distance[child] = distance[state] + 1
                    frontier.append(child)
        return -1
