// A breadth-first search that returns the blank's moves, and the loop that lets tilelab check it.
//
//   g++ -std=c++17 -O2 examples/moves.cpp -o moves && tilelab check --size 2x4 --exec ./moves

#include <iostream>
#include <optional>
#include <queue>
#include <string>
#include <unordered_map>

using Board = std::string;  // a character a cell

struct Step {
    char letter;
    int down, right;
};

std::optional<std::string> solve(const Board& start, const Board& goal, int rows, int cols) {
    const Step steps[] = {{'U', -1, 0}, {'L', 0, -1}, {'R', 0, 1}, {'D', 1, 0}};
    std::unordered_map<Board, std::string> path_to{{start, ""}};
    std::queue<Board> queue({start});
    for (; !queue.empty(); queue.pop()) {
        const Board board = queue.front();
        const std::string path = path_to[board];
        if (board == goal) return path;
        const int blank = static_cast<int>(board.find('\0'));
        for (const Step& step : steps) {
            const int row = blank / cols + step.down, col = blank % cols + step.right;
            if (row < 0 || row >= rows || col < 0 || col >= cols) continue;
            Board child = board;
            std::swap(child[blank], child[row * cols + col]);
            if (path_to.emplace(child, path + step.letter).second) queue.push(child);
        }
    }
    return std::nullopt;
}

Board read_board(int cells) {
    Board board;
    for (int tile; cells-- > 0 && std::cin >> tile;) board += static_cast<char>(tile);
    return board;
}

int main() {
    for (int rows, cols; std::cin >> rows >> cols;) {
        const Board start = read_board(rows * cols);
        const Board goal = read_board(rows * cols);
        // std::endl flushes, which tilelab needs.
        if (rows * cols > 9) std::cout << "unsupported" << std::endl;
        else std::cout << solve(start, goal, rows, cols).value_or("unsolvable") << std::endl;
    }
}
