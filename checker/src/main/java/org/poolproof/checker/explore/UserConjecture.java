package org.poolproof.checker.explore;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.poolproof.checker.explore.driver.PoolFact;
import org.poolproof.checker.explore.driver.WordLayout;
import org.poolproof.checks.run.ClassFiles;
import org.poolproof.checks.run.MethodName;
import org.poolproof.checks.run.UsageException;
import org.poolproof.explorer.code.GuestMethod.Kind;
import org.poolproof.explorer.code.Unsupported;
import org.poolproof.explorer.search.Question;
import org.poolproof.explorer.search.Question.View;

/** A {@link Conjecture}, loaded. It runs on this JVM, one call at a time, and is watched for what it reads and keeps. */
final class UserConjecture implements Question {
    /** Ends a search that does not keep a fact which the method has now been seen to read. */
    static final class ReadsMore extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    final Conjecture conjecture;
    private final WordLayout layout;
    private final Method method;
    private final StaticState statics;
    private final Set<PoolFact> reads = EnumSet.noneOf(PoolFact.class);

    UserConjecture(Conjecture conjecture, WordLayout layout, ClassLoader loader, ClassFiles files) {
        this.conjecture = conjecture;
        this.layout = layout;
        MethodName name = conjecture.method();
        Class<?>[] parameters = new Class<?>[Conjecture.arity(kind())];
        Arrays.fill(parameters, PoolState.class);
        try {
            method = Class.forName(name.className(), true, loader).getDeclaredMethod(name.method(), parameters);
            method.setAccessible(true);
            statics = new StaticState(method, files);
        } catch (ReflectiveOperationException | LinkageError e) {
            throw new UsageException(conjecture + " cannot be loaded: " + (e.getCause() == null ? e : e.getCause()));
        }
        try {
            isMetBy(Collections.nCopies(parameters.length, new View(List.of(), false)));
        } catch (ReadsMore expected) {
            // The first search begins with what it reads at once.
        }
    }

    @Override
    public Kind kind() {
        return conjecture.kind();
    }

    @Override
    public String name() {
        return conjecture.name();
    }

    /** The facts that it has been seen to read. */
    List<PoolFact> reads() {
        synchronized (UserConjecture.class) {
            return List.copyOf(reads);
        }
    }

    @Override
    public boolean isMetBy(List<View> views) {
        List<Observed> states = observe(views);
        boolean met = call(states);
        if (met != call(observe(views))) {
            throw refusal("gives two answers when " + clause(states));
        }
        return met;
    }

    @Override
    public String reading(List<View> views) {
        List<Observed> states = observe(views);
        call(states);
        return clause(states);
    }

    private List<Observed> observe(List<View> views) {
        return views.stream().map(view -> new Observed(view, layout)).toList();
    }

    private static String clause(List<Observed> states) {
        List<String> read = (states.size() == 1
                        ? states.get(0).reading("")
                        : Stream.concat(
                                states.get(0).reading("before."), states.get(1).reading("after.")))
                .toList();
        return read.isEmpty() ? "it has read nothing" : String.join(", ", read);
    }

    /** What the method did with a made-up answer, or with our exception, does not count. */
    private boolean call(List<Observed> states) {
        synchronized (UserConjecture.class) {
            Map<String, Object> before = statics.snapshot();
            Object result;
            try {
                result = method.invoke(null, states.toArray());
            } catch (InvocationTargetException e) {
                result = e.getCause();
            } catch (IllegalAccessException e) {
                throw new LinkageError("the method was made accessible", e);
            }
            statics.snapshot().forEach((field, value) -> {
                if (!value.equals(before.get(field))) {
                    throw refusal("keeps state between calls, in " + field);
                }
            });
            states.forEach(state -> reads.addAll(state.missing));
            if (states.stream().anyMatch(state -> !state.missing.isEmpty())) {
                throw new ReadsMore();
            }
            for (Observed state : states) {
                if (state.untold != null) {
                    throw new Unsupported(conjecture.arguments().get(0) + ", which asks for a " + state.untold
                            + " that the pool does not tell");
                }
            }
            if (result instanceof Boolean met) {
                return met;
            }
            throw new UsageException(conjecture + " threw " + result + " when " + clause(states));
        }
    }

    private UsageException refusal(String what) {
        return new UsageException(
                conjecture + " " + what
                        + ". It is asked once about each distinct state, in no order of any run, so it must depend on its arguments alone. To compare a state with the one before it, use --step");
    }
}
