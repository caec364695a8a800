package org.poolproof.checker.explore.driver;

import java.util.List;
import org.poolproof.explorer.guest.Vm;

/** The books on the {@link PoolFact}s that no rule needs. Only what is kept is ever written. */
@SuppressWarnings("EnumOrdinal") // A view never leaves the run that made it.
final class Observations {
    private final List<PoolFact> kept = Vm.given(Variant.class).facts();
    private final boolean numbersTasks = keeps(PoolFact.FATES) || keeps(PoolFact.STARTS);

    /** By fact: a count, or the length of a list. */
    private final int[] counts = new int[PoolFact.values().length];

    private final int[] submitters = new int[Scenario.MAX_TASKS];
    private final int[] fates = new int[Scenario.MAX_TASKS];
    private final int[] starts = new int[Scenario.MAX_TASKS];
    private int tasks;
    private int threads;

    boolean keeps(PoolFact fact) {
        return kept.contains(fact);
    }

    int count(PoolFact fact) {
        return counts[fact.ordinal()];
    }

    void add(PoolFact fact, int change) {
        if (keeps(fact)) {
            counts[fact.ordinal()] += change;
        }
    }

    /** Submitters are numbered as they first submit, so that it still does not matter which thread is which. */
    void submitted(Task task) {
        add(PoolFact.SUBMITTED, 1);
        add(PoolFact.WAITING, 1);
        if (numbersTasks) {
            task.number = tasks++;
        }
        append(PoolFact.FATES, fates, PoolFact.WAITING.ordinal());
        if (keeps(PoolFact.SUBMITTERS) && !task.nested && Thread.currentThread() instanceof Actors.Actor actor) {
            actor.number = actor.number < 0 ? threads++ : actor.number;
            append(PoolFact.SUBMITTERS, submitters, actor.number);
        } else {
            append(PoolFact.SUBMITTERS, submitters, -1);
        }
    }

    void moved(Task task, PoolFact from, PoolFact to) {
        add(from, -1);
        add(to, 1);
        if (keeps(PoolFact.FATES)) {
            fates[task.number] = to.ordinal();
        }
        if (to == PoolFact.RUNNING) {
            append(PoolFact.STARTS, starts, task.number);
        }
    }

    private void append(PoolFact fact, int[] list, int number) {
        if (keeps(fact)) {
            list[counts[fact.ordinal()]++] = number;
        }
    }

    /** As {@link PoolFact#in} reads it. */
    int[] view(PoolProgram program) {
        int length = 0;
        for (PoolFact fact : kept) {
            length += 2 + (fact.isList() ? count(fact) : 1);
        }
        int[] view = new int[length];
        int at = 0;
        for (PoolFact fact : kept) {
            int[] numbers = fact == PoolFact.SUBMITTERS
                    ? submitters
                    : fact == PoolFact.FATES
                            ? fates
                            : fact == PoolFact.STARTS ? starts : new int[] {program.read(fact)};
            int size = fact.isList() ? count(fact) : 1;
            view[at++] = fact.ordinal();
            view[at++] = size;
            for (int i = 0; i < size; i++) {
                view[at++] = numbers[i];
            }
        }
        return view;
    }
}
