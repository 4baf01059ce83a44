package mazejudge;

import java.io.*;
import java.lang.reflect.*;
import java.nio.file.*;
import java.util.*;

/** One run of the submission's main method, with all the threads that it starts. */
class Run extends ThreadGroup implements Runnable {
    /** Unwinds a thread that has called System.exit. */
    static class Over extends Error {}

    final Runs runs;
    final Screen[] screens;
    final PrintStream[] streams = new PrintStream[2];
    final String[] lines;
    volatile boolean isSpoiled;
    /** Its two streams and its output file, if it has ended cleanly. */
    byte[][] written;
    boolean hasEnded;
    long began, nanos;

    Run(Runs runs, String[] lines) {
        super("main");
        this.runs = runs;
        this.lines = lines;
        screens = new Screen[] {new Screen(), new Screen()};
    }

    class Screen extends ByteArrayOutputStream {
        @Override
        public synchronized void write(byte[] bytes, int offset, int length) {
            if (count + length > runs.mostBytes)
                isSpoiled = true;
            else
                super.write(bytes, offset, length);
        }
    }

    /** Gives one line at a time, as sandbox/typist.rs does. */
    class Keyboard extends InputStream {
        InputStream line = new ByteArrayInputStream(new byte[0]);
        int typed;

        InputStream waiting() throws IOException {
            if (line.available() == 0 && typed < lines.length)
                line = new ByteArrayInputStream(lines[typed++].getBytes("UTF-8"));
            return line;
        }

        @Override
        public int available() throws IOException {
            return (typed == 0 ? waiting() : line).available();
        }

        @Override
        public int read() throws IOException {
            return waiting().read();
        }

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            return waiting().read(bytes, offset, length);
        }
    }

    @Override
    public void run() {
        try {
            ClassLoader loader = new Loader(runs.classPath, this);
            Thread.currentThread().setContextClassLoader(loader);
            Method main =
                    Class.forName(runs.mainClass, true, loader).getMethod("main", String[].class);
            main.setAccessible(true);
            main.invoke(null, (Object) runs.arguments.clone());
        } catch (InvocationTargetException failure) {
            uncaughtException(Thread.currentThread(), failure.getCause());
        } catch (Throwable failure) {
            isSpoiled |= !(failure instanceof Over);
        }
    }

    /** An exception costs only this run its report. After an error the JVM is not to be trusted. */
    @Override
    public void uncaughtException(Thread thread, Throwable failure) {
        isSpoiled |= failure instanceof Error && !(failure instanceof Over);
        end(false);
    }

    /** Says whether the JVM is fit for another run. */
    boolean play() throws Exception {
        System.setIn(new BufferedInputStream(new Keyboard()));
        for (int index = 0; index < 2; index++)
            streams[index] =
                    new PrintStream(new BufferedOutputStream(screens[index]), true, "UTF-8");
        System.setOut(streams[0]);
        System.setErr(streams[1]);
        began = System.nanoTime();
        new Thread(this, this, "main", runs.stackBytes).start();
        for (Thread[] alive = new Thread[8]; enumerate(alive) > 0; alive[0].join(5)) {
            if (System.nanoTime() - began > runs.mostMillis * 1_000_000 || alive[0].isDaemon()
                    || alive[7] != null)
                return false;
        }
        end(true);
        return !isSpoiled && nanos <= runs.mostMillis * 1_000_000;
    }

    /** Only the first call counts, as a process ends only once. */
    synchronized void end(boolean isClean) {
        if (hasEnded) return;
        hasEnded = true;
        nanos = System.nanoTime() - began;
        try {
            byte[] output = screens[0].toByteArray();
            // Whether a byte that waits in the buffer is lost depends on the JDK.
            streams[0].flush();
            if (isClean && screens[0].size() == output.length
                    && fileBytes() <= 3 * runs.mostBytes) {
                byte[] answer = runs.outputName.isEmpty()
                        ? new byte[0]
                        : Files.readAllBytes(Paths.get(runs.outputName));
                written = new byte[][] {output, screens[1].toByteArray(), answer};
            }
        } catch (IOException noAnswer) {
            written = null;
        }
    }

    /** What the folder holds. Each file counts as at least a block, so that there are few. */
    static long fileBytes() {
        long bytes = 0;
        for (File file : Runs.below(Runs.FOLDER)) bytes += Math.max(file.length(), 1024);
        return bytes;
    }

    void report(int number, DataOutputStream reports) throws IOException {
        if (written == null) return;
        reports.writeInt(number);
        reports.writeInt((int) (nanos / 1000));
        for (byte[] part : written) {
            reports.writeInt(part.length);
            reports.write(part);
        }
        reports.flush();
    }
}
