package org.poolproof.stress.run;

import java.util.List;

/** The ways to compile a race, in the order in which time buys them. */
enum Jit {
    TIERED("tiered", "-XX:+TieredCompilation"),
    /** Each JVM draws a new seed, so this one never repeats itself. */
    C2_SHUFFLED(
            "C2 with random scheduling",
            "-XX:-TieredCompilation",
            "-XX:+UnlockDiagnosticVMOptions",
            "-XX:+StressLCM",
            "-XX:+StressGCM",
            "-XX:+StressIGVN",
            "-XX:+StressCCP"),
    C1("C1", "-XX:TieredStopAtLevel=1"),
    C2("C2", "-XX:-TieredCompilation"),
    INTERPRETER("interpreter", "-Xint");

    private final String label;
    private final String options;

    Jit(String label, String... options) {
        this.label = label;
        this.options = String.join(" ", options);
    }

    /** The configuration of a race's JVM number {@code fork}, counted from 0. */
    static Jit of(int fork) {
        return values()[fork % values().length];
    }

    String label() {
        return label;
    }

    List<String> options() {
        return List.of(options.split(" "));
    }
}
