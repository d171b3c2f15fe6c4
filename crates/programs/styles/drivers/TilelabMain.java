import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;

/** Runs a student's main. The first argument lists the class names to prefer, if there are several. */
final class TilelabMain {
    private TilelabMain() {}

    public static void main(String[] arguments) throws Throwable {
        List<Method> mains = TilelabClasses.methods("main");
        Method chosen = mains.size() == 1 ? mains.get(0) : null;
        for (String name : arguments[0].split(",")) {
            for (Method main : mains) {
                if (chosen == null && main.getDeclaringClass().getSimpleName().equalsIgnoreCase(name)) {
                    chosen = main;
                }
            }
        }
        if (chosen == null) {
            System.err.println("Several classes have a main: name the one to run " + arguments[0]);
            System.exit(1);
        }
        try {
            chosen.invoke(null, (Object) Arrays.copyOfRange(arguments, 1, arguments.length));
        } catch (InvocationTargetException thrown) {
            Throwable error = thrown.getCause();
            // Only the end of standard error is shown, so a long trace would push the message out.
            StackTraceElement[] trace = error.getStackTrace();
            error.setStackTrace(Arrays.copyOf(trace, Math.min(trace.length, 3)));
            throw error;
        }
    }
}
