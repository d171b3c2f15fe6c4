import java.util.Arrays;
import java.util.Scanner;

/**
 * An isSolvable that returns a verdict, and the loop that lets tilelab check it.
 *
 * <pre>tilelab check --size 4x4 --exec "java examples/Solvable.java"</pre>
 */
public final class Solvable {
    private Solvable() {}

    static boolean isSolvable(int[] board, int[] goal, int cols) {
        if (cols == 1 || cols == board.length) {
            // In a single row or column, tiles cannot pass each other.
            return Arrays.equals(withoutBlank(board), withoutBlank(goal));
        }
        return invariant(board, cols) == invariant(goal, cols);
    }

    /** No move changes this: a vertical one takes a tile past cols - 1 others. */
    private static int invariant(int[] board, int cols) {
        int parity = 0;
        for (int cell = 0; cell < board.length; cell++) {
            if (board[cell] == 0) {
                parity += cell / cols * (cols - 1);
            }
            for (int later = cell + 1; later < board.length; later++) {
                if (board[later] != 0 && board[later] < board[cell]) {
                    parity++;
                }
            }
            parity %= 2;
        }
        return parity;
    }

    private static int[] withoutBlank(int[] board) {
        return Arrays.stream(board).filter(tile -> tile != 0).toArray();
    }

    public static void main(String[] arguments) {
        Scanner input = new Scanner(System.in);
        while (input.hasNextInt()) {
            int rows = input.nextInt();
            int cols = input.nextInt();
            int[] board = new int[rows * cols];
            int[] goal = new int[rows * cols];
            Arrays.setAll(board, cell -> input.nextInt());
            Arrays.setAll(goal, cell -> input.nextInt());
            System.out.println(isSolvable(board, goal, cols));
        }
    }
}
