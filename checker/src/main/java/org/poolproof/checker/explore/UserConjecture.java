package org.poolproof.checker.explore;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.poolproof.checks.run.ClassFiles;
import org.poolproof.checks.run.MethodName;
import org.poolproof.checks.run.UsageException;
import org.poolproof.explorer.code.Unsupported;
import org.poolproof.explorer.search.Conjecture;

/** The method that {@code --invariant} names. It runs on this JVM, not in the interpreter. */
final class UserConjecture implements Conjecture {
    private final MethodName name;

    private final Method method;

    UserConjecture(MethodName name, ClassFiles files) {
        this.name = name;
        ClassLoader loader = files.loader(PoolState.class.getClassLoader(), Map.of());
        try {
            method = Class.forName(name.className(), true, loader).getDeclaredMethod(name.method(), PoolState.class);
            method.setAccessible(true);
        } catch (ReflectiveOperationException | LinkageError e) {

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
}
