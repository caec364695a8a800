package org.poolproof.explorer.search;

import java.util.HashMap;
import java.util.Map;
import org.poolproof.explorer.vm.Reductions;
import org.poolproof.explorer.vm.Subject;

/**
 * The settings of an exploration that a user may choose.
 *
 * @param properties the system properties that are set, beside the JDK's own
 * @param models whether models may stand in for some of the JDK's classes
 */
public record World(Map<String, String> properties, int processors, boolean models) {
    public static final World DEFAULT = new World(Map.of(), 2, true);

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
        return new World(more, processors, models);
    }

    public Subject scenario(Class<?> program, Map<String, ?> settings) {
        return new Subject(program.getName(), settings, Subject.Style.SCENARIO, properties, processors);
    }

    public Subject program(Class<?> program, Object given) {
        return new Subject(program.getName(), Map.of("given", given), Subject.Style.PROGRAM, properties, processors);
    }

    public Reductions reductions() {
        return models ? Reductions.ALL : Reductions.NO_MODELS;
    }
}
