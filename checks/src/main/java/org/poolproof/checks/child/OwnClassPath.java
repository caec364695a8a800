package org.poolproof.checks.child;

import java.io.File;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Where the classes of this JVM come from: our jar alone, or all that a test runner gave us. */
public final class OwnClassPath {
    private OwnClassPath() {}

    public static List<Path> entries() {
        List<Path> entries = new ArrayList<>();
        // Build tools put a modular project on the module path, and the rest on the class path.
        Stream.of("jdk.module.path", "java.class.path")
                .flatMap(property -> Stream.of(System.getProperty(property, "").split(File.pathSeparator)))
                .filter(entry -> !entry.isEmpty())
                .forEach(entry -> entries.add(Path.of(entry)));
        // JUnit's console launcher, and Surefire when it does not fork, have a class loader of their own.
        if (OwnClassPath.class.getClassLoader() instanceof URLClassLoader loader) {
            for (URL url : loader.getURLs()) {
                entries.add(Path.of(URI.create(url.toString())));
            }
        }
        return entries;
    }
}
