package org.poolproof.checks.run;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The bytecode under check: the user's class path first, then the bundled classes and the running JDK's. */
public final class ClassFiles implements AutoCloseable {
    private static final int MAGIC = 0xCAFEBABE;
    private static final int MAJOR_VERSION_OF_RELEASE_0 = 44;

    private final URLClassLoader given;
    private final ClassLoader rest;

    public ClassFiles(List<Path> classPath) {
        this(classPath, ClassFiles.class.getClassLoader());
    }

    /** What {@code loader} sees, and then the bundled classes. Closing this leaves {@code loader} open. */
    public ClassFiles(ClassLoader loader) {
        this(List.of(), loader);
    }

    private ClassFiles(List<Path> classPath, ClassLoader rest) {
        this.rest = rest;
        given = new URLClassLoader(classPath.stream().map(ClassFiles::urlOf).toArray(URL[]::new), null);
    }

    /**
     * The class file of {@code internalName}, such as {@code org/poolproof/core/Ctl}; null if there is none.
     *
     * @throws UsageException if the file is corrupt, or too new for the running JDK
     */
    public byte @Nullable [] find(String internalName) {
        byte[] bytes = resource(internalName + ".class");
        if (bytes != null) {
            checkHeader(internalName.replace('/', '.'), bytes);
        }
        return bytes;
    }

    /** Whether the class is on the user's class path. */
    public boolean isGiven(String internalName) {
        return given.findResource(internalName + ".class") != null;
    }

    /** The resource called {@code name}, such as {@code META-INF/services/com.acme.Clock}; null if there is none. */
    public byte @Nullable [] resource(String name) {
        List<ClassLoader> loaders =
                given.findResource(name) != null ? List.of(given) : List.of(rest, ClassFiles.class.getClassLoader());
        for (ClassLoader loader : loaders) {
            try (InputStream in = loader.getResourceAsStream(name)) {
                if (in != null) {
                    return in.readAllBytes();
                }
            } catch (IOException e) {
                throw new UsageException("cannot read " + name + " from the class path: " + e.getMessage());
            }
        }
        return null;
    }

    /**
     * A loader that defines the classes which {@code parent} lacks, for as long as this is open.
     *
     * @param replaced class files, by internal name, that take the place of those here
     */
    public ClassLoader loader(ClassLoader parent, Map<String, byte[]> replaced) {
        return new ClassLoader(parent) {
            @Override
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                String internalName = name.replace('.', '/');
                byte[] bytes = replaced.containsKey(internalName) ? replaced.get(internalName) : find(internalName);
                if (bytes == null) {
                    throw new ClassNotFoundException(name);
                }
                return defineClass(name, bytes, 0, bytes.length);
            }

            @Override
            protected @Nullable URL findResource(String name) {
                return given.findResource(name);
            }

            @Override
            protected Enumeration<URL> findResources(String name) throws IOException {
                return given.findResources(name);
            }
        };
    }

    private static void checkHeader(String className, byte[] bytes) {
        ByteBuffer header = ByteBuffer.wrap(bytes);
        if (bytes.length < 8 || header.getInt(0) != MAGIC) {
            throw new UsageException("the class file of " + className + " is corrupt");
        }
        int release = header.getChar(6) - MAJOR_VERSION_OF_RELEASE_0;
        int running = Runtime.version().feature();
        if (release > running) {
            throw new UsageException(className + " was compiled for Java " + release + ", but this is Java " + running
                    + "; run poolproof on a newer JDK, or compile with --release " + running);
        }
    }

    @Override
    public void close() {
        try {
            given.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static URL urlOf(Path entry) {
        try {
            return entry.toUri().toURL();
        } catch (MalformedURLException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The jar or folder that {@code type} was loaded from. */
    public static Path locationOf(Class<?> type) {
        return Path.of(URI.create(
                type.getProtectionDomain().getCodeSource().getLocation().toString()));
    }
}
