import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;

/** Asks an isSolvable(Configuration) about one board per line of standard input. */
final class TilelabIsSolvable {
    private TilelabIsSolvable() {}

    public static void main(String[] arguments) throws Exception {
        Method isSolvable = TilelabClasses.methods("isSolvable").stream()
                .filter(method -> Modifier.isStatic(method.getModifiers()))
                .filter(method -> method.getParameterTypes()[0].getSimpleName().equals("Configuration"))
                .findFirst()
                .orElseThrow(() -> new NoSuchMethodException("static isSolvable(Configuration)"));
        TilelabClasses.serve(numbers -> {
            List<Integer> tiles = new ArrayList<>();
            for (int place = 2; place < numbers.length; place++) {
                tiles.add(numbers[place] == 0 ? null : Integer.valueOf(numbers[place]));
            }
            return isSolvable.invoke(null, TilelabClasses.make(isSolvable.getParameterTypes()[0], tiles));
        });
    }
}
