package org.poolproof.checker.run;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The bytecode under check: the user's class path first, then the bundled classes and the running JDK's. */
public final class ClassFiles implements AutoCloseable {
    private final URLClassLoader given;

    public ClassFiles(List<Path> classPath) {
        given = new URLClassLoader(classPath.stream().map(ClassFiles::urlOf).toArray(URL[]::new), null);
    }

    /** The class file of {@code internalName}, such as {@code org/poolproof/core/Ctl}; null if there is none. */
    public byte @Nullable [] find(String internalName) {
        String file = internalName + ".class";
        try (InputStream in = (given.findResource(file) != null ? given : ClassFiles.class.getClassLoader())
                .getResourceAsStream(file)) {
            return in == null ? null : in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException("cannot read " + file, e);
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
