package org.poolproof.explorer.search;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.poolproof.explorer.vm.Effect;
import org.poolproof.explorer.vm.Failure;

/**
 * Takes whole runs at random, for a failure that most runs meet but only after thousands of steps, as when two threads
 * each count to a thousand. A search by levels never gets that deep.
 */
final class LongWalks {
    private static final int MOST_STEPS = 20_000;

    private static final int WALKS = 4;

    private final Space origin;
    private final SplittableRandom random = new SplittableRandom(0);

    LongWalks(Space origin) {
        this.origin = origin;
    }

    /** Walks again only while runs are long and end. It throws a {@link Suspicion} at a failure deep in one. */
    void take() {
        try {
            for (int walk = 0; walk < WALKS; walk++) {
                int length = walk(origin.afresh(), 2 << (2 * walk));
                if (length <= Corridor.LONG || length == MOST_STEPS) {
                    return;
                }
            }
        } catch (LimitReached limit) {
            // The search will meet it too.
        }
    }

    /** Stays with a thread for about {@code stride} steps at a time. Returns how many states it has met. */
    private int walk(Space space, int stride) {
        List<Integer> states = new ArrayList<>(List.of(0));
        space.moveTo(0);
        int thread = 0;
        int blocked = 0;
        while (space.size() < MOST_STEPS
                && states.size() < 2 * space.size() + Corridor.LONG
                && blocked < space.current.threads) {
            thread = (blocked == 0 && random.nextInt(stride) == 0 ? random.nextInt(space.current.threads) : thread)
                    % space.current.threads;
            Effect[] effects = space.effectsOf(thread);
            Effect effect = effects.length == 0 ? null : effects[random.nextInt(effects.length)];
            if (effect != null && effect.stop instanceof Failure && space.size() > Corridor.LONG) {
                throw new Suspicion(new Corridor(space, states));
            }
            if (effect == null || effect.stop != null) {
                blocked++;
                thread++;
                continue;
            }
            space.build(thread, effect);
            states.add(space.storeNext());
            thread = effect.ends ? 0 : space.placeInNext(thread);
            blocked = 0;
            space.moveTo(states.get(states.size() - 1));
        }
        return space.size();
    }
}
