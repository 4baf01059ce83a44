import java.io.ByteArrayOutputStream;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.*;
import javax.tools.ToolProvider;

/**
 * Compiles many submissions in one JVM. None of their code runs here.
 *
 * The arguments are the number of threads and of submissions. Submission N has javac's arguments in
 * N.arguments, one on each line. If it compiles, what javac said is put into N.said.
 */
public class Builds {
    static final int MOST_SECONDS = 20;

    static Void compile(int number) throws Exception {
        String[] arguments =
                Files.readAllLines(Paths.get(number + ".arguments")).toArray(new String[0]);
        ByteArrayOutputStream said = new ByteArrayOutputStream();
        if (ToolProvider.getSystemJavaCompiler().run(null, said, said, arguments) == 0) {
            Files.move(Files.write(Paths.get(number + ".part"), said.toByteArray()),
                    Paths.get(number + ".said"));
        }
        return null;
    }

    public static void main(String[] arguments) throws Exception {
        ExecutorService threads = Executors.newFixedThreadPool(Integer.parseInt(arguments[0]));
        List<Future<Void>> builds = new ArrayList<>();
        for (int index = 0; index < Integer.parseInt(arguments[1]); index++) {
            int number = index;
            builds.add(threads.submit(() -> compile(number)));
        }
        for (Future<Void> build : builds) {
            try {
                build.get(MOST_SECONDS, TimeUnit.SECONDS);
            } catch (ExecutionException failure) {
                continue;
            } catch (TimeoutException stall) {
                break;
            }
        }
        Runtime.getRuntime().halt(0);
    }
}
