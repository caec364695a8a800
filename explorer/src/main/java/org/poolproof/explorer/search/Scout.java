package org.poolproof.explorer.search;

import java.util.SplittableRandom;
import org.poolproof.explorer.vm.Effect;
import org.poolproof.explorer.vm.Restart;

/** Walks at random, so that false assumptions fall early and cheaply. Nothing else that it meets counts. */
final class Scout {
    private static final int WALKS = 40;
    private static final int STEPS = 400;
    private static final int PATIENCE = 20;

    private final SplittableRandom random = new SplittableRandom(0);
    private int walks;

    /** Goes on with the walks that are left. A {@link Restart} that voids states passes through, and that walk is taken again. */
    void walk(Space space, Runnable checkLimits) {
        for (; walks < WALKS; walks++) {
            walk(space, walks, checkLimits, true);
        }
    }

    /** Takes one more walk, beside a search whose states any {@link Restart} voids. */
    void roam(Space space, int number) {
        walk(space, number, () -> {}, false);
    }

    private void walk(Space space, int number, Runnable checkLimits, boolean learns) {
        space.moveTo(0);
        int thread = 0;
        int idle = 0;
        for (int step = 0; step < STEPS && space.current.threads > 0 && idle < PATIENCE; step++) {
            checkLimits.run();
            // Staying with one thread for a while reaches the ends that a fair coin rarely does.
            boolean stays = idle == 0 && thread < space.current.threads && random.nextInt(1 + number % 6) > 0;
            thread = stays ? thread : random.nextInt(space.current.threads);
            idle = stray(space, thread, learns ? effectsOf(space, thread) : space.effectsOf(thread)) ? 0 : idle + 1;
            thread = space.packer.placeOf(thread, space.current.threads);
        }
    }

    /** Has the next search begin with a few more walks. */
    void resume() {
        walks = Math.min(walks, WALKS * 3 / 4);
    }

    private boolean stray(Space space, int thread, Effect[] effects) {
        Effect effect = effects.length == 0 ? null : effects[random.nextInt(effects.length)];
        if (effect == null || effect.stop != null) {
            return false;
        }
        try {
            space.build(thread, effect);
        } catch (LimitReached tooLarge) {
            return false;
        }
        space.moveToNext();
        return true;
    }

    private static Effect[] effectsOf(Space space, int thread) {
        while (true) {
            try {
                return space.effectsOf(thread);
            } catch (Restart restart) {
                if (restart.scope() != Restart.Scope.STEPS) {
                    throw restart;
                }
                restart.learn();
                space.forgetRules();
            }
        }
    }
}
