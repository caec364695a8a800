package org.poolproof.explorer.search;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.poolproof.explorer.vm.Reductions;
import org.poolproof.explorer.vm.Subject;

/**
 * The settings of an exploration that a user may choose.
 *
 * @param properties the system properties that are set, beside the JDK's own
 * @param chosen the reductions that the user has left on
 * @param memory null for Java's in a program, and for sequential consistency in a scenario that does not say otherwise
 */
public record World(
        Map<String, String> properties,
        int processors,
        Reductions chosen,
        Subject.@Nullable Memory memory,
        Tactics tactics) {
    public static final World DEFAULT = new World(Map.of(), 2, Reductions.ALL, null, Tactics.DEFAULT);

    private static final int MAX_PROCESSORS = 1024;

    public World {
        if (processors < 1 || processors > MAX_PROCESSORS) {
            throw new IllegalArgumentException(
                    "the number of processors must be from 1 to " + MAX_PROCESSORS + ", not " + processors);
        }
        properties = Map.copyOf(properties);
    }

    public World withProperty(String key, String value) {
        Map<String, String> more = new HashMap<>(properties);
        more.put(key, value);
        return new World(more, processors, chosen, memory, tactics);
    }

    public World withProcessors(int count) {
        return new World(properties, count, chosen, memory, tactics);
    }

    public World without(Reductions.Way... ways) {
        return new World(properties, processors, chosen.without(ways), memory, tactics);
    }

    public World with(Tactics other) {
        return new World(properties, processors, chosen, memory, other);
    }

    public World withMemory(Subject.Memory model) {
        return new World(properties, processors, chosen, model, tactics);
    }

    /** With this memory model, unless one has been chosen. */
    public World preferring(Subject.Memory model) {
        return withMemory(Objects.requireNonNullElse(memory, model));
    }

    public Subject scenario(Class<?> program, Object... given) {
        return new Subject(
                program.getName(),
                List.of(given),
                Subject.Style.SCENARIO,
                properties,
                processors,
                Objects.requireNonNullElse(memory, Subject.Memory.SC));
    }

    public Subject program(Class<?> program, Object given) {
        return new Subject(
                program.getName(),
                List.of(given),
                Subject.Style.PROGRAM,
                properties,
                processors,
                Objects.requireNonNullElse(memory, Subject.Memory.JAVA));
    }

    public Reductions reductions() {
        // A race on a field that decides nothing is a race all the same.
        return memory == Subject.Memory.RACE_FREE ? chosen.without(Reductions.Way.IGNORED_STATISTICS) : chosen;
    }
}
