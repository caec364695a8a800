package org.poolproof.prover.modular;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.poolproof.prover.automaton.Automaton;
import org.poolproof.prover.automaton.Event.Kind;
import org.poolproof.prover.bytecode.Codebase;
import org.poolproof.prover.obligation.Inconclusive;
import org.poolproof.prover.obligation.Obligations;

/** Finds an inductive invariant of the protocol for each {@link Focus}, and has it confirmed. */
public final class ProtocolProof {
    /** The last line of a refutation. */
    public static final String NOT_RUN =
            "This is one thread's path through the bytecode, among unknown others, and was not run.";

    private static final int MAX_REMEMBERED = 200;

    /** By the bytecode of core, on which alone they depend. A planted fault outside core leaves that as it was. */
    private static final Map<List<Object>, Obligations> RECENT = new ConcurrentHashMap<>();

    private final Codebase program;
    private final @Nullable Path exportTo;
    private final Runnable checkTime;

    /** By whether the pool is known to grow first. */
    private final Map<Boolean, Automaton> automata = new HashMap<>();

    /**
     * Reads nothing yet.
     *
     * @param exportTo where to write each invariant; null for nowhere
     * @param checkTime throws an {@link Inconclusive} once the time is up
     */
    public ProtocolProof(Codebase program, @Nullable Path exportTo, Runnable checkTime) {
        this.program = program;
        this.exportTo = exportTo;
        this.checkTime = checkTime;
    }

    public Obligations prove(Focus focus) {
        checkTime.run();
        List<Object> key = List.of(
                focus,
                program.classesUnder(Codebase.CORE).stream()
                        .map(name -> ByteBuffer.wrap(Objects.requireNonNull(program.bytes(name))))
                        .toList());
        Obligations known = exportTo == null ? RECENT.get(key) : null;
        if (known == null) {
            known = search(focus);
            if (RECENT.size() >= MAX_REMEMBERED) {
                RECENT.clear();
            }
            RECENT.put(key, known);
        }
        return known;
    }

    private Obligations search(Focus focus) {
        Automaton automaton =
                automata.computeIfAbsent(focus == Focus.GROWTH, growsFirst -> new Automaton(program, growsFirst));
        Semantics semantics = new Semantics(automaton, focus);
        ViewSearch search = new ViewSearch(semantics);
        search.run(checkTime);
        if (!search.refuted.isEmpty() || search.doubt != null) {
            return new Obligations(1, search.refuted, search.doubt);
        }
        for (Kind milestone : focus.milestones) {
            if (!search.met.contains(milestone)) {
                return Obligations.undecided(
                        "no path has the event " + milestone + ", so the proof would hold vacuously");
            }
        }
        ViewSet views = exportTo == null
                ? search.views
                : InvariantFile.through(exportTo.resolve(focus.label() + ".views"), automaton, search.views);
        InductiveCheck.confirm(semantics, views);
        return Obligations.proved(1);
    }
}
