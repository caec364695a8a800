package org.poolproof.prover.symbolic;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.poolproof.prover.bytecode.MethodBody;
import org.poolproof.prover.symbolic.Route.Access;

/** The word as one route sees it. Other threads may run between any two accesses, so each finds a new unknown. */
public final class SharedWord {
    public static final String TYPE = "java/util/concurrent/atomic/AtomicInteger";
    public static final Set<String> READS = Set.of("get", "getAcquire", "getOpaque", "getPlain", "intValue");

    public final List<Access> accesses = new ArrayList<>();
    private final Decisions trail;

    SharedWord(Decisions trail) {
        this.trail = trail;
    }

    /** What access number {@code position}, from 0, finds. */
    public static Term seenBy(int position) {
        return Term.variable("word" + position);
    }

    /** Runs a method of {@code AtomicInteger} as one atomic step. */
    Datum call(MethodBody.Site site, String name, List<Term> arguments) {
        Term seen = seenBy(accesses.size());
        Term written = null;
        Term answer = seen;
        switch (name) {
            case "set", "lazySet", "setRelease", "setOpaque", "setPlain", "getAndSet" -> written = arguments.get(0);
            case "getAndIncrement", "incrementAndGet" -> written = seen.plus(Term.of(1));
            case "getAndDecrement", "decrementAndGet" -> written = seen.plus(Term.of(-1));
            case "getAndAdd", "addAndGet" -> written = seen.plus(arguments.get(0));
            case "compareAndSet", "weakCompareAndSetVolatile", "compareAndExchange" -> {
                boolean won = trail.decide(seen.equalTo(arguments.get(0)))
                        && !(name.startsWith("weak") && trail.choose(2) == 1);
                written = won ? arguments.get(1) : null;
                answer = name.equals("compareAndExchange") ? seen : Term.of(won);
            }
            default -> {
                if (!READS.contains(name)) {
                    throw Stop.unfollowed("AtomicInteger." + name, site);
                }
            }
        }
        accesses.add(new Access(site, name, seen, written));
        return written != null && name.endsWith("AndGet") ? written : answer;
    }

    public long writes() {
        return accesses.stream().filter(access -> access.written() != null).count();
    }
}
