package runner;

import java.nio.file.Files;
import java.nio.file.Path;
import org.example.options.Options;

public class Main {
    public static void main(String[] arguments) throws Exception {
        Path file = Path.of(Options.valueOf("-i", arguments));
        System.out.println(new Explorer(Files.readAllLines(file)).explore());
    }
}
