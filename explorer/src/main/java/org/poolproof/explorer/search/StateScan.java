package org.poolproof.explorer.search;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.poolproof.explorer.vm.Effect;
import org.poolproof.explorer.vm.Touch;

/**
 * Takes note of the next steps in one state at a time: of their outcomes, and of data races, which are two threads' next
 * accesses to one slot that nothing orders. Each cursor has one.
 */
final class StateScan {
    private static final int MOST_RACES = 8;

    private final StateJudge judge;
    private final Space cursor;
    private final List<Touch> touches = new ArrayList<>();

    /** The thread, the object and the lock of each. */
    private final IntList owners = new IntList();

    StateScan(StateJudge judge, Space cursor) {
        this.judge = judge;
        this.cursor = cursor;
    }

    void beginState() {
        touches.clear();
        owners.clear();
    }

    /** {@code thread}'s next step may have this effect, and {@code objectOf} has the number in the state of each binding. */
    void add(int thread, int[] objectOf, Effect effect) {
        if (effect.touch != null) {
            add(thread, objectOf, effect.touch);
        }
        if (!effect.outcomes.isEmpty() && !judge.outcomes.containsAll(effect.outcomes)) {
            cursor.requireOwner();
            judge.outcomes.addAll(effect.outcomes);
        }
    }

    private void add(int thread, int[] objectOf, Touch touch) {
        int object = objectOf[touch.binding()];
        int lock = touch.lock() < 0 ? -1 : objectOf[touch.lock()];
        for (int i = 0; i < touches.size() && judge.races.size() < MOST_RACES; i++) {
            if (owners.get(3 * i) != thread
                    && owners.get(3 * i + 1) == object
                    && (lock < 0 || owners.get(3 * i + 2) != lock)
                    && touch.racesWith(touches.get(i))) {
                String race = Stream.of(touch.where(), touches.get(i).where())
                        .sorted()
                        .collect(Collectors.joining(" and "));
                if (!judge.races.contains(race)) {
                    cursor.requireOwner();
                    judge.races.add(race);
                }
            }
        }
        touches.add(touch);
        owners.add(thread);
        owners.add(object);
        owners.add(lock);
    }
}
