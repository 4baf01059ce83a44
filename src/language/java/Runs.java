package mazejudge;

import java.io.*;
import java.nio.file.*;
import java.util.*;

/**
 * Runs one submission on many mazes in one JVM. Each maze gets a new class loader, folder and
 * streams.
 *
 * A run is reported only if it ends cleanly and far within its limits. After anything that could
 * harm the next run, the JVM ends. Whatever is not reported gets a fresh process.
 * execute/shared.rs writes the request and reads the reports.
 */
public class Runs {
    static final File FOLDER = new File(".");
    static volatile Run current;

    final DataInputStream request;
    final String mainClass, outputName;
    final String[] classPath, arguments, mazeNames;
    final long mostMillis, mostBytes, stackBytes;
    /** The folder as each run finds it. */
    final Map<File, byte[]> files = new LinkedHashMap<>();

    Runs(File requestFile) throws IOException {
        request = new DataInputStream(
                new ByteArrayInputStream(Files.readAllBytes(requestFile.toPath())));
        requestFile.delete();
        classPath = texts();
        arguments = texts();
        mazeNames = texts();
        mainClass = text();
        outputName = text();
        mostMillis = request.readLong();
        mostBytes = request.readLong();
        stackBytes = request.readLong();
        for (File file : below(FOLDER))
            files.put(file, file.isFile() ? Files.readAllBytes(file.toPath()) : null);
    }

    byte[] bytes() throws IOException {
        byte[] bytes = new byte[request.readInt()];
        request.readFully(bytes);
        return bytes;
    }

    String text() throws IOException {
        return new String(bytes(), "UTF-8");
    }

    String[] texts() throws IOException {
        String[] texts = new String[request.readInt()];
        for (int index = 0; index < texts.length; index++) texts[index] = text();
        return texts;
    }

    /** Folders come before what is in them. */
    static List<File> below(File folder) {
        List<File> all = new ArrayList<>();
        for (File file : folder.listFiles()) {
            all.add(file);
            if (file.isDirectory()) all.addAll(below(file));
        }
        return all;
    }

    void layOut(byte[] maze) throws IOException {
        List<File> old = below(FOLDER);
        for (int index = old.size() - 1; index >= 0; index--) Files.delete(old.get(index).toPath());
        for (Map.Entry<File, byte[]> file : files.entrySet()) {
            if (file.getValue() == null)
                file.getKey().mkdir();
            else
                Files.write(file.getKey().toPath(), file.getValue());
        }
        for (String name : mazeNames)
            if (new File(name).isFile()) Files.write(Paths.get(name), maze);
    }

    /** Throws if files that earlier runs left open have used up half of what a process may have. */
    static void checkDescriptors() throws IOException {
        List<InputStream> opened = new ArrayList<>();
        while (opened.size() < 128) opened.add(new FileInputStream("/dev/null"));
        for (InputStream stream : opened) stream.close();
    }

    /** What the submission's calls of System.exit are pointed at. */
    public static void exit(int status) {
        current.end(status == 0);
        throw new Run.Over();
    }

    void runAll(DataOutputStream reports) throws Exception {
        Object properties = System.getProperties().clone();
        int count = request.readInt();
        for (int number = 0; number < count && reports.size() < 16 * mostBytes; number++) {
            layOut(bytes());
            checkDescriptors();
            current = new Run(this, texts());
            if (!current.play() || !System.getProperties().equals(properties)) return;
            current.report(number, reports);
        }
    }

    public static void main(String[] arguments) throws Exception {
        try {
            new Runs(new File(arguments[0]))
                    .runAll(new DataOutputStream(
                            new BufferedOutputStream(new FileOutputStream(FileDescriptor.out))));
        } finally {
            Runtime.getRuntime().halt(0);
        }
    }
}
