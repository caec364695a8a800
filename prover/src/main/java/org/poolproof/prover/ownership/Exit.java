package org.poolproof.prover.ownership;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.poolproof.checks.result.Invariant;
import org.poolproof.prover.bytecode.MethodBody.Site;

/**
 * One way in which a call can end: with an answer, with an exception, or at a breach of the rules of ownership.
 *
 * @param steps one path that leads there, for a person to read
 */
record Exit(
        boolean threw, Fact answer, World world, @Nullable Breach breach, List<String> steps) {
    record Breach(Invariant invariant, String sentence) {}

    static Exit returning(Fact answer, World world) {
        return new Exit(false, answer, world, null, List.of());
    }

    static Exit throwing(World world) {
        return new Exit(true, Fact.Plain.ANY, world, null, List.of());
    }

    static Exit breaching(Invariant invariant, String sentence) {
        return new Exit(false, Fact.Plain.ANY, World.EMPTY, new Breach(invariant, sentence), List.of());
    }

    static String step(Site site, String what) {
        return String.format(Locale.ROOT, "%-22s %s", site.where(), what);
    }

    static List<String> join(List<String> first, List<String> second) {
        List<String> both = new ArrayList<>(first);
        both.addAll(second);
        return both;
    }

    Exit after(List<String> earlier) {
        return new Exit(threw, answer, world, breach, join(earlier, steps));
    }

    Exit after(Site site, String what) {
        return after(List.of(step(site, what)));
    }

    Exit in(World other) {
        return new Exit(threw, answer, other, breach, steps);
    }

    /** The ending alone, which exits by different paths share. */
    Exit withoutSteps() {
        return new Exit(threw, answer, world, breach, List.of());
    }
}
