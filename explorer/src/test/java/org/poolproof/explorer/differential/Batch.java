package org.poolproof.explorer.differential;

import java.io.IOException;
import java.io.StringWriter;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** Programs compiled together, in a folder that lasts until they are closed. */
final class Batch implements AutoCloseable {
    private final Path folder = Files.createTempDirectory("programs");
    private final URLClassLoader loader = newLoader();

    Batch(List<Sample> samples) throws IOException {
        List<Path> sources = new ArrayList<>();
        for (Sample sample : samples) {
            sources.add(Files.writeString(folder.resolve(sample.name() + ".java"), sample.source()));
        }
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        StringWriter errors = new StringWriter();
        try (StandardJavaFileManager files = compiler.getStandardFileManager(null, null, null)) {
            List<String> options = List.of("-g", "-proc:none", "-nowarn", "-d", folder.toString());
            if (!compiler.getTask(errors, files, null, options, null, files.getJavaFileObjectsFromPaths(sources))
                    .call()) {
                throw new IllegalStateException("a generated program does not compile: " + errors);
            }
        }
    }

    Class<?> classOf(Sample sample) throws ClassNotFoundException {
        return loader.loadClass(sample.name());
    }

    /** A loader in which no class has been initialised yet. */
    URLClassLoader newLoader() throws IOException {
        return new URLClassLoader(new URL[] {folder.toUri().toURL()}, Batch.class.getClassLoader());
    }

    @Override
    public void close() throws IOException {
        loader.close();
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        }
    }
}
