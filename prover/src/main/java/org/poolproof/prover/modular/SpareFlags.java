package org.poolproof.prover.modular;

import java.util.BitSet;
import org.poolproof.prover.automaton.Automaton;
import org.poolproof.prover.automaton.Automaton.Edge;
import org.poolproof.prover.automaton.Event;
import org.poolproof.prover.automaton.Event.Kind;

/**
 * The flags with which a worker may be handed a debt: those that it has neither as it begins a task nor when it is gone.
 * Any set would be sound: this one makes the proof go through.
 */
final class SpareFlags {
    /** Stands for the flag of a worker that has none yet. */
    static final int UNSET = Event.FLAGS - 1;

    private final BitSet taken = new BitSet();

    /** The empty set. */
    SpareFlags() {
        taken.set(0, Event.FLAGS);
    }

    /** Follows the chosen worker's flag through the steps of its owner alone. */
    SpareFlags(Automaton automaton) {
        LongSet reached = new LongSet();
        reached.add(pack(Automaton.OUTSIDE, UNSET));
        for (int position = 0; position < reached.size(); position++) {
            int node = (int) (reached.get(position) / Event.FLAGS);
            int flag = (int) (reached.get(position) % Event.FLAGS);
            boolean owns = automaton.node(node).hasChosen();
            for (Edge edge : automaton.edges(node)) {
                Event event = edge.event();
                if (event.kind() == Kind.CONTRACT_BROKEN
                        || (owns && event.kind() == Kind.FLAG_IS && event.value() != flag)) {
                    continue;
                }
                int next = event.kind() == Kind.SET_FLAG
                        ? event.value()
                        : event.kind() == Kind.FLAG_IS ? event.detail() : flag;
                boolean kept = false;
                for (int target : new int[] {edge.next(), edge.started()}) {
                    if (target != Automaton.NONE) {
                        boolean has = automaton.node(target).hasChosen();
                        kept |= has;
                        reached.add(pack(target, has && owns ? next : UNSET));
                    }
                }
                boolean goesOn = edge.next() != Automaton.NONE || event.kind() == Kind.END;
                if (owns && ((!kept && goesOn) || (event.kind() == Kind.RUN && event.detail() == Event.CHOSEN))) {
                    taken.set(next);
                }
            }
        }
    }

    private static long pack(int node, int flag) {
        return (long) node * Event.FLAGS + flag;
    }

    boolean contains(int flag) {
        return !taken.get(flag);
    }
}
