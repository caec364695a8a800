package org.poolproof.explorer.search;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.poolproof.checks.result.GeneralProperty;
import org.poolproof.explorer.vm.Failure;
import org.poolproof.explorer.vm.Machine;
import org.poolproof.explorer.vm.Subject;
import org.poolproof.explorer.vm.Touch;

/** Looks in each state for a data race: two threads whose next accesses go to one slot, and are not ordered. */
final class Races {
    private static final int MOST = 8;

    private final Set<String> found;
    private final Runnable beforeFinding;
    private final List<Touch> touches = new ArrayList<>();

    /** The thread, the object and the lock of each. */
    private final IntList owners = new IntList();

    Races() {
        this(new TreeSet<>(), () -> {});
    }

    private Races(Set<String> found, Runnable beforeFinding) {
        this.found = found;
        this.beforeFinding = beforeFinding;
    }

    /** Looks at the states of another cursor, and adds to what this has found if that cursor may. */
    Races forCursor(Space cursor) {
        return new Races(found, cursor::requireOwner);
    }

    void beginState() {
        touches.clear();
        owners.clear();
    }

    /** {@code thread}'s next step makes this access, and {@code objectOf} has the number in the state of each binding. */
    void add(int thread, int[] objectOf, Touch touch) {
        int object = objectOf[touch.binding()];
        int lock = touch.lock() < 0 ? -1 : objectOf[touch.lock()];
        for (int i = 0; i < touches.size() && found.size() < MOST; i++) {
            if (owners.get(3 * i) != thread
                    && owners.get(3 * i + 1) == object
                    && (lock < 0 || owners.get(3 * i + 2) != lock)
                    && touch.racesWith(touches.get(i))) {
                String race = Stream.of(touch.where(), touches.get(i).where())
                        .sorted()
                        .collect(Collectors.joining(" and "));
                if (!found.contains(race)) {
                    beforeFinding.run();
                    found.add(race);
                }
            }
        }
        touches.add(touch);
        owners.add(thread);
        owners.add(object);
        owners.add(lock);
    }

    Set<String> found() {
        return found;
    }

    /** The first race, where any is forbidden. */
    Failure asFailure() {
        return new Failure(
                List.of(GeneralProperty.NO_DATA_RACE.label()),
                "a data race: after these steps, nothing orders "
                        + found.iterator().next());
    }

    /** What a verdict says of the memory model. */
    static List<String> notes(Machine machine, boolean complete, boolean racy) {
        if (machine.subject().memory() == Subject.Memory.SC || (complete && racy)) {
            return List.of(
                    "Memory model: sequential consistency. What a missing volatile or a weaker access would add was not searched.");
        }
        if (machine.subject().memory() == Subject.Memory.RACE_FREE) {
            return List.of(
                    "Memory model: Java's, with any data race forbidden. The JDK's concurrent classes were trusted.");
        }
        if (machine.races().isEmpty()) {
            return List.of(
                    complete
                            ? "Memory model: Java's. No value that decides anything is in a data race, so every run is sequentially consistent."
                            : "Memory model: Java's, but the search did not get beyond sequential consistency.");
        }
        return Stream.concat(
                        Stream.of(
                                "Memory model: Java's, without load buffering. The JDK's concurrent classes were trusted."),
                        machine.races().stream().map(race -> "A data race, whose effects were searched: " + race + "."))
                .toList();
    }
}
