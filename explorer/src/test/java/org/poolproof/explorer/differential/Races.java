package org.poolproof.explorer.differential;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Generates programs in which two or three threads make a few calls each on a {@link Subject}. */
final class Races {
    /** The property that has a program for the models make a subclass of its subject. */
    static final String SUBCLASS = "races.subclass";

    private static final String RULES = """
            n:
            `1 2 3`
            time:
            `0 200 200 500`, MICROSECONDS
            """;

    private final SplittableRandom random;
    private final Grammar grammar;
    private final Subject subject;
    private final long seed;

    private Races(List<Subject> subjects, long seed) {
        this.seed = seed;
        random = new SplittableRandom(seed);
        grammar = new Grammar(RULES, random);
        subject = subjects.get(Math.floorMod(seed, subjects.size()));
    }

    /** Leaves out the calls that would hold a real thread for ever. */
    static Sample forThisJvm(List<Subject> subjects, long seed) {
        Races races = new Races(subjects, seed);
        return races.generate(
                races.subject.calls().stream()
                        .filter(call -> !call.startsWith("??"))
                        .toList(),
                "race",
                6,
                8);
    }

    /** Makes fewer calls, since the JDK's own code takes many states. */
    static Sample forModels(List<Subject> subjects, long seed) {
        Races races = new Races(subjects, seed);
        Sample sample;
        do {
            sample = races.generate(races.subject.calls(), "raceOnlyTheCalls", 4, 4);
        } while (isTooLargeWithoutModels(sample));
        String members = sample.subject().equals("Thread")
                ? sample.members()
                : sample.members()
                        .replaceFirst(
                                "new " + sample.subject() + "[^;]*",
                                "Boolean.getBoolean(\"" + SUBCLASS + "\") ? $0 {} : $0");
        return new Sample(seed, sample.subject(), members, false, sample.mayHang());
    }

    /** A time-out, a wait on a condition and a third thread each multiply the states of the JDK's locks. */
    private static boolean isTooLargeWithoutModels(Sample sample) {
        long waits = count(sample, "MICROSECONDS|Nanos\\(|c\\.await\\w*\\(\\)");
        long furtherThreads = count(sample, "Stage\\.calls") - 2;
        return sample.subject().equals("ReentrantLock")
                ? furtherThreads > 0 || waits > 1 || count(sample, "\\(\\) ->") > 3
                : waits + furtherThreads > 1;
    }

    private static long count(Sample sample, String pattern) {
        return Pattern.compile(pattern).matcher(sample.members()).results().count();
    }

    private Sample generate(List<String> calls, String race, int mostCalls, int oddsOfAPermit) {
        int threads = random.nextInt(4) == 0 ? 3 : 2;
        int count = threads == 3 ? random.nextInt(3, mostCalls) : random.nextInt(3, mostCalls + 1);
        List<List<String>> scripts = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            if (i < threads) {
                scripts.add(new ArrayList<>());
            }
            scripts.get(i % threads).add(grammar.pick(calls));
        }
        if (random.nextInt(3) == 0) {
            addInterrupt(scripts);
        }
        if (random.nextInt(oddsOfAPermit) == 0) {
            holdPermit(grammar.pick(scripts));
        }
        boolean mayHang = scripts.stream().flatMap(List::stream).anyMatch(call -> call.startsWith("?"));
        List<String> texts = new ArrayList<>();
        for (int i = 0; i < threads; i++) {
            String other = "stage.thread(" + (i + random.nextInt(1, threads)) % threads + ")";
            texts.add(scripts.get(i).stream()
                    .map(call -> lambda(call.replace("OTHER", other)))
                    .collect(Collectors.joining(",\n    ", "  Stage.calls(\n    ", ")")));
        }
        String members = """
                final Stage stage = new Stage();
                %s
                String run() throws Exception {
                  return stage.%s(
                %s) + " " + (%s);
                }""".formatted(subject.fields(), race, String.join(",\n", texts), subject.end());
        return new Sample(seed, subject.name(), grammar.expand(members, 1), false, mayHang);
    }

    /** Every thread then tells whether an interrupt is left. */
    private void addInterrupt(List<List<String>> scripts) {
        List<String> script = grammar.pick(scripts);
        script.add(
                random.nextInt(script.size() + 1),
                random.nextInt(4) == 0 ? "Thread.currentThread().interrupt();" : "OTHER.interrupt();");
        scripts.forEach(each -> each.add("Thread.interrupted()"));
    }

    /** The thread hangs if the call in between takes its permit. */
    private void holdPermit(List<String> script) {
        int at = random.nextInt(script.size());
        script.add(at + 1, "?LockSupport.park();");
        script.add(at, "LockSupport.unpark(Thread.currentThread());");
    }

    private static String lambda(String marked) {
        String call = marked.replaceFirst("^\\?+", "");
        if (!call.endsWith(";") && !call.endsWith("}")) {
            return "() -> " + call;
        }
        return "() -> { " + call + (call.contains("return ") ? " }" : " return \"-\"; }");
    }
}
