package mazejudge;

import java.io.*;
import java.nio.*;
import java.nio.file.*;
import java.util.*;
import java.util.jar.*;

/** Loads a submission's classes anew, so that no static field outlives a run. */
class Loader extends ClassLoader {
    /** Of the JDK, only these packages are known to keep nothing from one run to the next. */
    static final List<String> PLAIN = Arrays.asList("java/lang", "java/lang/invoke",
            "java/lang/runtime", "java/lang/annotation", "java/io", "java/math", "java/text",
            "java/time", "java/time/format", "java/nio", "java/nio/charset", "java/nio/file",
            "java/util", "java/util/function", "java/util/regex", "java/util/stream",
            "java/util/concurrent/atomic");
    /** Classes, methods and names that reach what belongs to the whole JVM. */
    static final List<String> SHARED = Arrays.asList("java/lang/Runtime",
            "java/lang/ProcessBuilder", "java/lang/ProcessHandle", "java/lang/ClassLoader",
            "java/lang/IO", "java/lang/ThreadGroup", "java/lang/StackWalker",
            "java/io/FileDescriptor", "java/lang/StackOverflowError", "java/lang/OutOfMemoryError",
            "java/lang/VirtualMachineError", "java/lang/Error", "setDefault", "setSecurityManager",
            "setDefaultUncaughtExceptionHandler", "console", "inheritedChannel", "loadLibrary",
            "forName", "getResource", "getResourceAsStream", "getProtectionDomain", "getStackTrace",
            "finalize", "deleteOnExit", "parallel", "parallelStream", "parallelSort",
            "java.class.path", "java/util/ResourceBundle", "java/util/ServiceLoader");
    /** Each class file as it is defined, from one run to the next. */
    static final Map<String, byte[]> KNOWN = new HashMap<>();

    final String[] classPath;
    final Run run;

    Loader(String[] classPath, Run run) {
        super(ClassLoader.getPlatformClassLoader());
        this.classPath = classPath;
        this.run = run;
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        if (name.equals(Runs.class.getName())) return Runs.class;
        try {
            if (!KNOWN.containsKey(name)) KNOWN.put(name, prepared(read(name)));
            return defineClass(name, KNOWN.get(name), 0, KNOWN.get(name).length);
        } catch (IOException | RuntimeException unfit) {
            run.isSpoiled = true;
            throw new ClassNotFoundException(name);
        }
    }

    byte[] read(String name) throws IOException {
        String file = name.replace('.', '/') + ".class";
        for (String place : classPath) {
            Path loose = Paths.get(place, file);
            if (Files.exists(loose)) return Files.readAllBytes(loose);
            if (new File(place).isDirectory()) continue;
            try (JarFile jar = new JarFile(
                    new File(place), false, JarFile.OPEN_READ, Runtime.version())) {
                JarEntry entry = jar.getJarEntry(file);
                if (entry != null) return jar.getInputStream(entry).readAllBytes();
            }
        }
        throw new FileNotFoundException(name);
    }

    /**
     * Refuses a class that reaches for what is shared, and points its calls of System.exit at
     * Runs.exit.
     */
    static byte[] prepared(byte[] bytes) throws IOException {
        Pool pool = new Pool(ByteBuffer.wrap(bytes));
        for (int index = 1; index < pool.count; index++) {
            if (pool.tag(index) == Pool.TEXT
                    && (SHARED.contains(pool.text(index)) || pool.text(index).startsWith("/dev/")))
                throw new IOException();
            if (pool.tag(index) == Pool.CLASS && !isPlain(pool.text(pool.link(index, 0))))
                throw new IOException();
        }
        for (int index = 1; index < pool.count; index++) {
            if (pool.tag(index) == Pool.METHOD && pool.name(index, 0).equals("java/lang/System")
                    && pool.name(index, 1).equals("exit")) {
                pool.file.putShort(pool.offsets[index] + 1, (short) (pool.count + 1));
            }
        }
        return pool.withClass("mazejudge/Runs");
    }

    static boolean isPlain(String name) {
        boolean isOfTheJdk = name.startsWith("java/") || name.startsWith("javax/")
                || name.startsWith("jdk/") || name.contains("sun/");
        return !isOfTheJdk || name.equals("java/awt/Point")
                || PLAIN.contains(name.substring(0, name.lastIndexOf('/')));
    }

    /** The constant pool of a class file. */
    static class Pool {
        static final int TEXT = 1, CLASS = 7, METHOD = 10;
        /** By its tag, the bytes of a constant after that tag. */
        static final int[] SIZES = {0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

        final ByteBuffer file;
        final int count;
        /**
         * Where each constant begins, and at last where the pool ends. A long or a double takes
         * two numbers.
         */
        final int[] offsets;

        Pool(ByteBuffer file) {
            this.file = file;
            count = file.getChar(8);
            offsets = new int[count + 1];
            int at = 10;
            for (int index = 1; index < count; index++) {
                offsets[index] = at;
                int tag = file.get(at);
                if (SIZES[tag] == 8) offsets[++index] = at;
                at += 1 + SIZES[tag] + (tag == TEXT ? file.getChar(at + 1) : 0);
            }
            offsets[count] = at;
        }

        int tag(int index) {
            return file.get(offsets[index]);
        }

        int link(int index, int which) {
            return file.getChar(offsets[index] + 1 + 2 * which);
        }

        String text(int index) {
            return new String(file.array(), offsets[index] + 3, link(index, 0),
                    java.nio.charset.StandardCharsets.ISO_8859_1);
        }

        /** Of a method's class, or of the method itself. */
        String name(int index, int which) {
            return text(link(link(index, which), 0));
        }

        /** The file with two more constants: this name, and then its class. */
        byte[] withClass(String name) throws IOException {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            DataOutputStream out = new DataOutputStream(bytes);
            out.write(file.putShort(8, (short) (count + 2)).array(), 0, offsets[count]);
            out.writeByte(TEXT);
            out.writeUTF(name);
            out.writeByte(CLASS);
            out.writeShort(count);
            out.write(file.array(), offsets[count], file.limit() - offsets[count]);
            return bytes.toByteArray();
        }
    }
}
