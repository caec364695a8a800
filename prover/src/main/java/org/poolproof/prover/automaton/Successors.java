package org.poolproof.prover.automaton;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.poolproof.checks.result.Invariant;
import org.poolproof.prover.automaton.AbstractValue.Token;
import org.poolproof.prover.automaton.Event.Kind;
import org.poolproof.prover.bytecode.MethodBody.Site;
import org.poolproof.prover.obligation.Inconclusive;

/** Gathers the ways in which one instruction can go. */
@SuppressWarnings("EnumOrdinal") // An event carries a constant as its ordinal.
final class Successors {
    /**
     * One way.
     *
     * @param event null if no other thread can tell
     * @param next null if the activation ends
     * @param started the activation that begins on another thread
     */
    record Successor(
            @Nullable Event event,
            @Nullable LocalState next,
            @Nullable LocalState started) {}

    final List<Successor> all = new ArrayList<>();
    final Site site;

    Successors(Site site) {
        this.site = site;
    }

    Event event(Kind kind, int value, int detail, String text) {
        return new Event(kind, value, detail, List.of(), text, site.where());
    }

    void add(LocalState next) {
        all.add(new Successor(null, next, null));
    }

    void add(Event event, @Nullable LocalState next) {
        all.add(new Successor(event, next, null));
    }

    void add(Kind kind, String text, LocalState next) {
        add(event(kind, 0, 0, text), next);
    }

    /** The instruction may throw instead. The state itself is left as it is. */
    void mayThrow(Kind kind, String text, LocalState state) {
        add(kind, text, throwing(state.copy(), Token.OTHER_EXCEPTION));
    }

    void mayRunOutOfMemory(LocalState state) {
        add(Kind.NO_MEMORY, "an allocation throws OutOfMemoryError", throwing(state.copy(), Token.OUT_OF_MEMORY));
    }

    void breach(Invariant invariant, String sentence) {
        add(event(Kind.BREACH, invariant.ordinal(), 0, sentence), null);
    }

    /** The stage of a frame that is throwing the one value on its stack. */
    static final int THROWING = -1;

    static LocalState throwing(LocalState state, AbstractValue exception) {
        state.top().stack.clear();
        state.top().stack.add(exception);
        state.top().stage = THROWING;
        return state;
    }

    Inconclusive unfollowed(String what) {
        return new Inconclusive("cannot follow " + what + " at " + site.where());
    }
}
