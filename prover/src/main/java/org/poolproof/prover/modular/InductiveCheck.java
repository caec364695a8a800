package org.poolproof.prover.modular;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.poolproof.checks.result.Invariant;
import org.poolproof.prover.automaton.Automaton.Edge;
import org.poolproof.prover.obligation.Inconclusive;

/**
 * Confirms that a set of views is an inductive invariant that nothing in it breaks. With {@link Semantics}, this is all
 * that a proof rests on: how the set was found does not matter.
 */
final class InductiveCheck implements Semantics.Sink {
    private final ViewSet views;

    /** By shared state, the changes that any view can make in it. */
    private final Map<Long, LongSet> changes = new HashMap<>();

    private long view;

    private InductiveCheck(ViewSet views) {
        this.views = views;
    }

    /** Throws an {@link Inconclusive} unless the set has the first view, and is closed under every step and change. */
    static void confirm(Semantics semantics, ViewSet views) {
        InductiveCheck check = new InductiveCheck(views);
        check.require(semantics.firstView());
        for (int position = 0; position < views.size(); position++) {
            check.view = views.get(position);
            semantics.steps(check.view, check);
        }
        for (int position = 0; position < views.size(); position++) {
            LongSet possible = check.changesAt(views.get(position));
            for (int change = 0; change < possible.size(); change++) {
                long next = semantics.interfere(views.get(position), possible.get(change));
                if (next >= 0) {
                    check.require(next);
                }
            }
        }
    }

    private LongSet changesAt(long at) {
        return changes.computeIfAbsent(at & ViewPart.SHARED, unused -> new LongSet());
    }

    private void require(long member) {
        if (!views.contains(member)) {
            throw new Inconclusive("the invariant is not inductive: it lacks the view " + Long.toHexString(member));
        }
    }

    @Override
    public void step(Edge edge, long next) {
        require(next);
        if (((view ^ next) & ViewPart.SHARED) != 0) {
            changesAt(view).add(Semantics.change(view, next));
        }
    }

    @Override
    public void also(@Nullable Edge edge, long next) {
        require(next);
    }

    @Override
    public void fail(@Nullable Edge edge, @Nullable Invariant invariant, String sentence) {
        throw new Inconclusive("the invariant has a view in which " + sentence);
    }
}
