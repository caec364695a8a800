package org.poolproof.checker.explore.driver;

import org.jspecify.annotations.Nullable;
import org.poolproof.core.AtomicCtl;
import org.poolproof.explorer.guest.Inspect;
import org.poolproof.explorer.guest.Vm;

/** The field that holds a pool's run state and its count of workers. */
final class Word {
    final WordLayout layout;
    private final Object holder;
    private final String field;

    /** {@code field} is an int or a long, or refers to an atomic one. */
    Word(Object owner, String field, WordLayout layout) {
        Object atomic = Inspect.object(owner, field);
        holder = atomic == null ? owner : atomic;
        this.field = atomic == null ? field : "value";
        this.layout = layout;
        if (!Inspect.hasNumber(holder, this.field)) {
            throw Vm.unsupported("--word " + field + ", which is no int, long, AtomicInteger or AtomicLong");
        }
        Inspect.watch(holder, this.field);
    }

    /** The word of the JDK's pool or of ours; null for any other. */
    static @Nullable Word of(Object pool) {
        Object[] ours = Inspect.made(AtomicCtl.class);
        if (pool instanceof org.poolproof.executor.ThreadPoolExecutor) {
            return ours.length == 1 ? new Word(ours[0], "word", WordLayout.ofTheJdk()) : null;
        }
        return pool instanceof java.util.concurrent.ThreadPoolExecutor
                ? new Word(pool, "java/util/concurrent/ThreadPoolExecutor.ctl", WordLayout.ofTheJdk())
                : null;
    }

    long get() {
        return Inspect.number(holder, field);
    }

    int state() {
        return layout.state(get());
    }

    int count() {
        return layout.count(get());
    }
}
