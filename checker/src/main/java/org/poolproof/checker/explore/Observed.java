package org.poolproof.checker.explore;

import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.poolproof.checker.explore.PoolState.Fate;
import org.poolproof.checker.explore.driver.PoolFact;
import org.poolproof.checker.explore.driver.UserPool;
import org.poolproof.checker.explore.driver.WordLayout;
import org.poolproof.core.RunState;
import org.poolproof.explorer.search.Question;

/** A {@link PoolState} over a view, for one call of a conjecture. It notes what is read. */
@SuppressWarnings("EnumOrdinal") // A view never leaves the run that made it.
final class Observed implements PoolState {
    /** The facts that were asked for and that the view does not hold. Their answers were made up. */
    final Set<PoolFact> missing = EnumSet.noneOf(PoolFact.class);

    /** A fact that was asked for and that the pool does not tell. */
    @Nullable
    String untold;

    private final Question.View view;
    private final WordLayout layout;
    private final Map<String, String> read = new LinkedHashMap<>();

    Observed(Question.View view, WordLayout layout) {
        this.layout = layout;
        this.view = view;
    }

    /** What has been read, such as {@code queued() = 1}, with {@code prefix} before each. */
    Stream<String> reading(String prefix) {
        return read.entrySet().stream().map(entry -> prefix + entry.getKey() + " = " + entry.getValue());
    }

    private <T> T noted(String call, T value) {
        read.put(call, String.valueOf(value));
        return value;
    }

    private List<Integer> numbers(PoolFact fact) {
        List<Integer> numbers = fact.in(view.numbers());
        if (numbers == null) {
            missing.add(fact);
            return fact.isList() ? List.of() : List.of(fact == PoolFact.MAX_SIZE ? 1 : 0);
        }
        return numbers;
    }

    private int number(PoolFact fact) {
        int number = numbers(fact).get(0);
        if (number == UserPool.UNKNOWN) {
            untold = fact.name().toLowerCase(Locale.ROOT).replace('_', ' ');
            throw new UnsupportedOperationException("the pool does not tell its " + untold);
        }
        return number;
    }

    @Override
    public RunState runState() {
        return noted(
                "runState()", RunState.valueOf(WordLayout.ofTheJdk().names().get(number(PoolFact.RUN_STATE))));
    }

    @Override
    public String stateName() {
        int state = numbers(PoolFact.STATE_NAME).get(0);
        return state < 0
                ? runState().name()
                : noted("stateName()", layout.names().get(state));
    }

    @Override
    public int workerCount() {
        return noted("workerCount()", number(PoolFact.WORKER_COUNT));
    }

    @Override
    public int liveWorkers() {
        return noted("liveWorkers()", number(PoolFact.LIVE_WORKERS));
    }

    @Override
    public int busyWorkers() {
        return noted("busyWorkers()", number(PoolFact.BUSY_WORKERS));
    }

    @Override
    public int coreSize() {
        return noted("coreSize()", number(PoolFact.CORE_SIZE));
    }

    @Override
    public int maxSize() {
        return noted("maxSize()", number(PoolFact.MAX_SIZE));
    }

    @Override
    public int queueCapacity() {
        return noted("queueCapacity()", number(PoolFact.QUEUE_CAPACITY));
    }

    @Override
    public int queued() {
        return noted("queued()", number(PoolFact.QUEUED));
    }

    @Override
    public int submitted() {
        return noted("submitted()", number(PoolFact.SUBMITTED));
    }

    @Override
    public int tasks(Fate fate) {
        return noted("tasks(" + fate + ")", number(PoolFact.valueOf(fate.name())));
    }

    @Override
    public List<Task> tasks() {
        return noted(
                "tasks()",
                IntStream.range(0, number(PoolFact.SUBMITTED))
                        .<Task>mapToObj(Listed::new)
                        .toList());
    }

    @Override
    public List<Task> started() {
        return noted(
                "started()",
                numbers(PoolFact.STARTS).stream().<Task>map(Listed::new).toList());
    }

    @Override
    public boolean atRest() {
        return noted("atRest()", view.atRest());
    }

    /** Equal to the same task in any other state. */
    private final class Listed implements Task {
        private final int number;

        Listed(int number) {
            this.number = number;
        }

        @Override
        public int number() {
            return number;
        }

        @Override
        public int submitter() {
            List<Integer> all = numbers(PoolFact.SUBMITTERS);
            return all.isEmpty() ? 0 : noted(this + ".submitter()", all.get(number));
        }

        @Override
        public Fate fate() {
            List<Integer> all = numbers(PoolFact.FATES);
            return all.isEmpty()
                    ? Fate.WAITING
                    : noted(this + ".fate()", Fate.valueOf(PoolFact.values()[all.get(number)].name()));
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Listed task && task.number == number;
        }

        @Override
        public int hashCode() {
            return number;
        }

        @Override
        public String toString() {
            return Character.toString('A' + number);
        }
    }
}
