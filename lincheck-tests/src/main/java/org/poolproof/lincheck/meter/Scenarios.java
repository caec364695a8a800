package org.poolproof.lincheck.meter;

import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jetbrains.kotlinx.lincheck.Actor;
import org.jetbrains.kotlinx.lincheck.execution.ExecutionScenario;

/** Lincheck scenarios, written as text. */
public final class Scenarios {
    private Scenarios() {}

    /**
     * Reads {@code before ; thread | thread ; after}. Each part is a list of calls with commas between them, and a call
     * is the name of an operation and its int arguments: {@code offer 1 ; poll | offer 2, peek ; size}.
     */
    public static ExecutionScenario parse(Class<?> operations, String text) {
        String[] parts = text.split(";", -1);
        List<List<Actor>> threads = Stream.of(parts[1].split("\\|", -1))
                .map(thread -> calls(operations, thread))
                .toList();
        return new ExecutionScenario(calls(operations, parts[0]), threads, calls(operations, parts[2]), null);
    }

    private static List<Actor> calls(Class<?> operations, String text) {
        return Stream.of(text.split(",", -1))
                .filter(call -> !call.isBlank())
                .map(call -> call(operations, List.of(call.strip().split(" ", -1))))
                .toList();
    }

    private static Actor call(Class<?> operations, List<String> words) {
        List<Integer> arguments = words.stream().skip(1).map(Integer::valueOf).toList();
        Class<?>[] types = Collections.nCopies(arguments.size(), int.class).toArray(Class<?>[]::new);
        try {
            return new Actor(operations.getMethod(words.get(0), types), arguments);
        } catch (NoSuchMethodException e) {
            throw new IllegalArgumentException("no operation fits " + words, e);
        }
    }
}
