package org.poolproof.checks.run;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The bytecode under check: the user's class path first, then the bundled classes and the running JDK's. */
public final class ClassFiles implements AutoCloseable {
    private static final int MAGIC = 0xCAFEBABE;
    private static final int MAJOR_VERSION_OF_RELEASE_0 = 44;

    private final URLClassLoader given;

    public ClassFiles(List<Path> classPath) {
        given = new URLClassLoader(classPath.stream().map(ClassFiles::urlOf).toArray(URL[]::new), null);
    }

    /**
     * The class file of {@code internalName}, such as {@code org/poolproof/core/Ctl}; null if there is none.
     *
     * @throws UsageException if the user's file is corrupt, or too new for the running JDK
     */
    public byte @Nullable [] find(String internalName) {
        String file = internalName + ".class";
        boolean usersOwn = given.findResource(file) != null;
        try (InputStream in = (usersOwn ? given : ClassFiles.class.getClassLoader()).getResourceAsStream(file)) {
            byte[] bytes = in == null ? null : in.readAllBytes();
            if (usersOwn && bytes != null) {
                checkHeader(internalName.replace('/', '.'), bytes);
            }
            return bytes;
        } catch (IOException e) {
            throw new UsageException("cannot read " + file + " from the class path: " + e.getMessage());
        }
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
}
