package org.poolproof.prover.ownership;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** What an activation holds, and the workers and threads that it keeps track of. */
record World(Standing standing, Map<Integer, Thing> things) {
    static final World EMPTY = new World(Standing.NOTHING, Map.of());

    enum Kind {
        /** No other thread writes its thread field, so the content is exactly what that field holds. */
        OWN_WORKER,
        /** The content is what a read of its thread field may give. */
        OTHERS_WORKER,
        /** The content is its body. */
        NEW_THREAD,
        STARTED_THREAD
    }

    record Thing(Kind kind, Fact content) {}

    World with(Standing next) {
        return new World(next, things);
    }

    World with(Fact.Tracked object, Kind kind, Fact content) {
        Map<Integer, Thing> changed = new HashMap<>(things);
        changed.put(object.key(), new Thing(kind, content));
        return new World(standing, changed);
    }

    Fact.Tracked unusedKey() {
        int key = 0;
        while (things.containsKey(key)) {
            key++;
        }
        return new Fact.Tracked(key);
    }

    boolean is(Fact fact, Kind kind) {
        return fact instanceof Fact.Tracked object && thing(object).kind() == kind;
    }

    Fact content(Fact tracked) {
        return thing((Fact.Tracked) tracked).content();
    }

    private Thing thing(Fact.Tracked object) {
        return Objects.requireNonNull(things.get(object.key()));
    }

    /** Forgets what neither {@code facts} nor a caller can reach, so that a loop has finitely many states. */
    World retaining(Collection<Fact> facts, Set<Integer> callersKeys) {
        Map<Integer, Thing> kept = new HashMap<>();
        callersKeys.forEach(key -> keep(new Fact.Tracked(key), kept));
        facts.forEach(fact -> keep(fact, kept));
        return new World(standing, kept);
    }

    private void keep(Fact fact, Map<Integer, Thing> kept) {
        if (fact instanceof Fact.Lambda lambda) {
            lambda.captured().forEach(captured -> keep(captured, kept));
        } else if (fact instanceof Fact.Tracked object && kept.put(object.key(), thing(object)) == null) {
            keep(content(object), kept);
        }
    }
}
