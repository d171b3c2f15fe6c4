import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;

/** The fewest moves that solve a 2x3 board, or -1, written as LeetCode takes it. */
class Solution {
    private static final int[][] NEIGHBOURS = {{1, 3}, {0, 2, 4}, {1, 5}, {0, 4}, {1, 3, 5}, {2, 4}};

    public int slidingPuzzle(int[][] board) {
        StringBuilder start = new StringBuilder();
        for (int[] row : board) {
            for (int tile : row) {
                start.append(tile);
            }
        }
        Map<String, Integer> distance = new HashMap<>(Map.of(start.toString(), 0));
        Queue<String> frontier = new ArrayDeque<>(distance.keySet());
        while (!frontier.isEmpty()) {
            String state = frontier.remove();
            if (state.equals("123450")) {
                return distance.get(state);
            }
            int blank = state.indexOf('0');
            for (int cell : NEIGHBOURS[blank]) {
                char[] tiles = state.toCharArray();
                tiles[blank] = tiles[cell];
                tiles[cell] = '0';
                String child = new String(tiles);
                if (distance.putIfAbsent(child, distance.get(state) + 1) == null) {
                    frontier.add(child);
                }
            }
        }
        return -1;
    }
}
