// The fewest moves that solve a 2x3 board, or -1, written as LeetCode takes it.
#include <map>
#include <queue>
#include <vector>

class Solution {
public:
    int slidingPuzzle(std::vector<std::vector<int>>& board) {
        const std::vector<std::vector<int>> neighbours{{1, 3}, {0, 2, 4}, {1, 5}, {0, 4}, {1, 3, 5}, {2, 4}};
        std::vector<int> start = board[0];
        start.insert(start.end(), board[1].begin(), board[1].end());
        std::map<std::vector<int>, int> distance{{start, 0}};
        std::queue<std::vector<int>> frontier;
        for (frontier.push(start); !frontier.empty(); frontier.pop()) {
            const std::vector<int> state = frontier.front();
            if (state == std::vector<int>{1, 2, 3, 4, 5, 0}) return distance[state];
            int blank = 0;
            while (state[blank] != 0) blank++;
            for (int cell : neighbours[blank]) {
                std::vector<int> child = state;
                std::swap(child[blank], child[cell]);
                if (distance.emplace(child, distance[state] + 1).second) frontier.push(child);
            }
        }
        return -1;
    }
};
