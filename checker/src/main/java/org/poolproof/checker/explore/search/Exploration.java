package org.poolproof.checker.explore.search;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.poolproof.checker.explore.code.Classes;
import org.poolproof.checker.explore.code.Unsupported;
import org.poolproof.checker.explore.natives.Natives;
import org.poolproof.checker.explore.vm.Failure;
import org.poolproof.checker.explore.vm.Machine;
import org.poolproof.checker.explore.vm.Reductions;
import org.poolproof.checker.explore.vm.Restart;

/**
 * One program to explore.
 *
 * @param program the binary name of a subclass of {@code guest.Program}
 * @param settings the integers and strings that it may ask for
 */
public record Exploration(
        String program,
        Map<String, ?> settings,
        Reductions reductions,
        @Nullable Conjecture conjecture,
        long maxStates) {

    /** With every reduction, and no conjecture or limit. */
    public static Exploration of(String program, Map<String, ?> settings) {
        return new Exploration(program, settings, Reductions.ALL, null, Long.MAX_VALUE);
    }

    /** Searches, and starts again each time an assumption falls, until one search ends with all of its own intact. */
    public Finding run(Classes classes, Watch watch) {
        Machine machine = new Machine(classes, Natives::find, settings, reductions, conjecture != null);
        try {
            machine.setUp(program.replace('.', '/'));
        } catch (Failure failure) {
            return new Finding(1, 0, 0, false, Set.of(), failure.invariants(), Search.trace(failure, List.of()), null);
        } catch (Unsupported unsupported) {
            return stopped(0, Search.cannotFollow(unsupported));
        }
        while (true) {
            Search search = null;
            try {
                search = new Search(machine, this, watch);
                return search.run();
            } catch (Restart restart) {
                restart.learn();
            } catch (Unsupported unsupported) {
                return stopped(0, Search.cannotFollow(unsupported));
            } catch (LimitReached limit) {
                return stopped(0, limit.why());
            } catch (OutOfMemoryError e) {
                // The watch should have stopped it, but the heap is shared with whatever else this JVM does.
                int states = search == null ? 0 : search.states();
                search = null;
                return stopped(states, "it ran out of memory after " + states + " states");
            }
        }
    }

    private static Finding stopped(long states, String reason) {
        return new Finding(states, 0, 0, false, Set.of(), List.of(), null, reason);
    }
}
