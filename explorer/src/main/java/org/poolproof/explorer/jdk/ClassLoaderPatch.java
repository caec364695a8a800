package org.poolproof.explorer.jdk;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.poolproof.explorer.guest.Vm;

/** The one class loader, over the class path that is explored. */
final class ClassLoaderPatch {
    private static final ClassLoader LOADER = Jvm.allocate(Loader.class);

    private ClassLoaderPatch() {}

    public static ClassLoader getSystemClassLoader() {
        return LOADER;
    }

    public static ClassLoader getPlatformClassLoader() {
        return Jvm.allocate(Loader.class);
    }

    @SuppressWarnings("DoNotCallSuggester") // The JDK calls it.
    public static Object checkCreateClassLoader(@Nullable String name) {
        throw Vm.unsupported("a class loader of the program's own");
    }

    /** No constructor runs. */
    private static final class Loader extends ClassLoader {
        @Override
        public Class<?> loadClass(String name) throws ClassNotFoundException {
            return Class.forName(name, false, this);
        }

        @Override
        public @Nullable InputStream getResourceAsStream(String name) {
            byte[] content = Jvm.resource(name);
            return content == null ? null : new ByteArrayInputStream(content);
        }

        @Override
        @SuppressWarnings("deprecation") // JDK 17 has no other way to give a URL its handler.
        public @Nullable URL getResource(String name) {
            try {
                return Jvm.resource(name) == null ? null : new URL("resource", null, -1, name, new Resources());
            } catch (MalformedURLException e) {
                throw new UncheckedIOException(e);
            }
        }

        @Override
        public Enumeration<URL> getResources(String name) {
            URL found = getResource(name);
            return Collections.enumeration(found == null ? List.of() : List.of(found));
        }
    }

    private static final class Resources extends URLStreamHandler {
        @Override
        protected URLConnection openConnection(URL resource) {
            return new URLConnection(resource) {
                @Override
                public void connect() {}

                @Override
                public InputStream getInputStream() {
                    return Objects.requireNonNull(LOADER.getResourceAsStream(resource.getFile()));
                }
            };
        }
    }
}
