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

    /** The state in which the instruction runs. Each answer and each exception takes a copy of it as it then is. */
    final LocalState state;

    private List<AbstractValue> operands = List.of();

    Successors(LocalState state) {
        this.state = state;
        site = new Site(state.top().code, state.top().index);
    }

    /** Takes the instruction's operands off the stack. */
    List<AbstractValue> operands(int count) {
        operands = state.pop(count);
        return operands;
    }

    /** A state at a stage of this same instruction, with the operands back on the stack. */
    LocalState atStage(int stage) {
        LocalState next = state.copy();
        next.top().stack.addAll(operands);
        next.top().stage = stage;
        return next;
    }

    void add(LocalState next) {
        all.add(new Successor(null, next, null));
    }

    void add(Kind kind, String text, @Nullable LocalState next) {
        add(kind, 0, 0, text, next);
    }

    void add(Kind kind, int value, int detail, String text, @Nullable LocalState next) {
        all.add(new Successor(new Event(kind, value, detail, text, site.where()), next, null));
    }

    /** The instruction may end with an answer, which is {@link Token#DEAD} if it leaves none. */
    void answer(AbstractValue answer) {
        add(state.copy().answer(answer));
    }

    void answer(AbstractValue answer, Kind kind, String text) {
        answer(answer, kind, 0, 0, text);
    }

    void answer(AbstractValue answer, Kind kind, int value, int detail, String text) {
        add(kind, value, detail, text, state.copy().answer(answer));
    }

    void mayThrow(Kind kind, String text) {
        add(kind, text, state.copy().raise(Token.OTHER_EXCEPTION));
    }

    void mayRunOutOfMemory() {
        add(
                Kind.NO_MEMORY,
                "an allocation throws OutOfMemoryError",
                state.copy().raise(Token.OUT_OF_MEMORY));
    }

    void breach(Invariant invariant, String sentence) {
        add(Kind.BREACH, invariant.ordinal(), 0, sentence, null);
    }

    Inconclusive unfollowed(String what) {
        return new Inconclusive("cannot follow " + what + " at " + site.where());
    }
}
