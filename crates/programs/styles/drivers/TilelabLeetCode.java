import java.lang.reflect.Method;
import java.util.Arrays;

/** Asks a LeetCode solution about one board per line of standard input. */
final class TilelabLeetCode {
    private TilelabLeetCode() {}

    public static void main(String[] arguments) throws Exception {
        Method solve = TilelabClasses.methods("slidingPuzzle").get(0);
        TilelabClasses.serve(numbers -> {
            int[][] board = new int[numbers[0]][];
            int cols = numbers[1];
            Arrays.setAll(board, row -> Arrays.copyOfRange(numbers, 2 + row * cols, 2 + (row + 1) * cols));
            return solve.invoke(TilelabClasses.make(solve.getDeclaringClass()), (Object) board);
        });
    }
}
