package org.poolproof.lincheck;

import static org.poolproof.checks.result.Invariant.COUNT_EXACT;
import static org.poolproof.checks.result.Invariant.FORWARD_ONLY;
import static org.poolproof.checks.result.Invariant.KEEPS_CORE;
import static org.poolproof.checks.result.Invariant.TERMINATED_ONCE;
import static org.poolproof.checks.result.Invariant.WITHIN_BOUND;
import static org.poolproof.checks.result.Invariant.WORD_LAYOUT;
import static org.poolproof.lincheck.linear.Linearizability.Mode.MODEL_CHECKING;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.poolproof.checks.result.Property;
import org.poolproof.lincheck.linear.Linearizability;
import org.poolproof.lincheck.linear.WordOperations;
import org.poolproof.lincheck.linear.WordSpecification;

/** The checks of the atomic word. */
final class WordChecks {
    private static final List<String> RESERVING = List.of(
            "; reserve 1 | reserve 1 | reserve 2 ; read",
            "; reserve 2 | shutdown, read | reserveInShutdown 2 ; read",
            "; reserveUnbounded | stop, read | shutdown ; read",
            "reserve 1 ; release | shutdown | reserveUnbounded ; read",
            "reserve 1, reserve 2 ; retire 1 | retire 1 | retire 0 ; read");

    private static final List<String> ENDING = List.of(
            "shutdown ; tidy | tidy | stop ; read, terminate, terminate, stop, read",
            "shutdown ; tidy, terminate | reserveInShutdown 1, release | shutdown ; read",
            "reserve 1 ; release | release | stop, tidy ; advanceToTidying, retire -1, read");

    private static final List<String> ALL =
            Stream.concat(RESERVING.stream(), ENDING.stream()).toList();

    private static final Set<Property> OF_THE_COUNT = Set.of(WORD_LAYOUT, FORWARD_ONLY, COUNT_EXACT, WITHIN_BOUND);
    private static final Set<Property> OF_THE_WORD =
            Set.of(WORD_LAYOUT, FORWARD_ONLY, COUNT_EXACT, WITHIN_BOUND, KEEPS_CORE, TERMINATED_ONCE);

    static final Linearizability MODEL = new Linearizability(
            "word-model", MODEL_CHECKING, 800, WordOperations.class, WordSpecification.class, ALL, OF_THE_WORD);
    static final Linearizability STRESS = MODEL.underStress("word-stress", 5_000);

    static final Linearizability MODEL_AT_CAPACITY = new Linearizability(
            "word-at-capacity-model",
            MODEL_CHECKING,
            400,
            WordOperations.AtCapacity.class,
            WordSpecification.AtCapacity.class,
            RESERVING,
            OF_THE_COUNT);
    static final Linearizability STRESS_AT_CAPACITY = MODEL_AT_CAPACITY.underStress("word-at-capacity-stress", 3_000);

    private WordChecks() {}
}
