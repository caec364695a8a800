package org.poolproof.checker.explore;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.poolproof.checks.run.MethodName;
import org.poolproof.checks.run.UsageException;
import org.poolproof.explorer.code.Unsupported;
import org.poolproof.explorer.search.Conjecture;

/** The method that {@code --invariant} names. It runs on this JVM, not in the interpreter. */
final class UserConjecture implements Conjecture, AutoCloseable {
    private final MethodName name;
    private final URLClassLoader loader;
    private final Method method;

    UserConjecture(MethodName name, List<Path> classPath) {
        this.name = name;
        URL[] urls = classPath.stream().map(UserConjecture::urlOf).toArray(URL[]::new);
        loader = new URLClassLoader(urls, PoolState.class.getClassLoader());
        try {
            method = Class.forName(name.className(), true, loader).getDeclaredMethod(name.method(), PoolState.class);
            method.setAccessible(true);
        } catch (ReflectiveOperationException | LinkageError e) {
            close();
            throw new UsageException(
                    "--invariant " + name + " cannot be loaded: " + (e.getCause() == null ? e : e.getCause()));
        }
    }

    @Override
    public String name() {
        return name.toString();
    }

    /** One at a time, since scenarios are searched side by side and a user's method need not expect that. */
    @Override
    public synchronized @Nullable String refutation(int[] view) {
        PoolState state = new Observed(view);
        try {
            return (Boolean) method.invoke(null, state) ? null : "it is false when the pool is " + state;
        } catch (InvocationTargetException e) {
            if (e.getCause() instanceof Unsupported unknown) {
                throw unknown;
            }
            throw new UsageException("--invariant " + name + " threw " + e.getCause() + " when the pool was " + state);
        } catch (IllegalAccessException e) {
            throw new LinkageError("the method was made accessible", e);
        }
    }

    @Override
    public void close() {
        try {
            loader.close();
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
