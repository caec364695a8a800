package org.poolproof.explorer.differential;

/**
 * A generated program.
 *
 * @param subject what it is about
 * @param members the source of its class's members, among them {@code String run()}, which gives the outcome
 * @param sequential whether it has one thread, and so one outcome
 * @param mayHang whether it has a call that could wait for ever
 */
record Sample(long seed, String subject, String members, boolean sequential, boolean mayHang) {
    /** The entry under which a hang is a violation. */
    static final String MUST_END = "mustEnd";

    /** The entry whose threads are daemons, so that the search goes on past a hang and finds every outcome. */
    static final String MAY_HANG = "mayHang";

    String name() {
        return subject + seed;
    }

    String source() {
        return """
                import static java.util.concurrent.TimeUnit.*;
                import static org.poolproof.explorer.differential.Stage.pause;

                import java.lang.invoke.*;
                import java.math.*;
                import java.util.*;
                import java.util.concurrent.*;
                import java.util.concurrent.atomic.*;
                import java.util.concurrent.locks.*;
                import java.util.function.*;
                import java.util.stream.*;
                import org.poolproof.explorer.Explore;
                import org.poolproof.explorer.differential.Stage;

                public class Self implements Callable<String> {
                %s
                public String call() throws Exception { return run(); }
                static void mustEnd() throws Exception { Explore.outcome(new Self().run()); }
                static void mayHang() { Stage.daemon(() -> { mustEnd(); return null; }); }
                }
                """.formatted(members).replace("Self", name());
    }
}
