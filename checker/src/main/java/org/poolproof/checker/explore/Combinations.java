package org.poolproof.checker.explore;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.poolproof.checker.explore.driver.Scenario;
import org.poolproof.checker.explore.driver.Scenario.Shutdown;
import org.poolproof.checker.explore.driver.Scenario.Sizes;

/** The product of the matrix's settings, and a small part of it in which every possible pair of values meets. */
final class Combinations {
    /** How many values there are of: submitters, core, max, queue, shutdown, core time-out, resize, thread failures. */
    private static final int[] VALUES = {3, 3, 2, 4, 4, 2, 3, 3};

    private static final int MOST_VALUES = 4;
    private static final int[] QUEUES = {0, 1, 2, Scenario.UNBOUNDED};

    /** A scenario up to this size is so quick that it may as well cover as many pairs as it can. */
    private static final double SMALL = 60_000;

    private record Candidate(Scenario scenario, double states, BitSet pairs) {}

    private final List<Candidate> candidates = new ArrayList<>();

    Combinations() {
        addAll(new int[VALUES.length], 0);
        candidates.sort(Comparator.comparingDouble(Candidate::states));
    }

    /** Every combination, smallest first. */
    List<Scenario> all() {
        return candidates.stream().map(Candidate::scenario).toList();
    }

    /** The dearest pair goes first, into the smallest scenario that has it, and cheaper pairs ride along. */
    List<Scenario> pairwise() {
        BitSet open = new BitSet();
        List<Candidate> smallestWithPair = new ArrayList<>();
        List<Integer> pairs = new ArrayList<>();
        for (Candidate candidate : candidates) {
            BitSet own = candidate.pairs();
            for (int pair = own.nextSetBit(0); pair >= 0; pair = own.nextSetBit(pair + 1)) {
                if (!open.get(pair)) {
                    open.set(pair);
                    pairs.add(pair);
                    smallestWithPair.add(candidate);
                }
            }
        }
        List<Scenario> chosen = new ArrayList<>();
        for (int i = pairs.size() - 1; i >= 0; i--) {
            if (open.get(pairs.get(i))) {
                Candidate best = mostCovering(pairs.get(i), smallestWithPair.get(i), open);
                open.andNot(best.pairs());
                chosen.add(best.scenario());
            }
        }
        return chosen;
    }

    private Candidate mostCovering(int pair, Candidate smallest, BitSet open) {
        Candidate best = smallest;
        int most = 0;
        for (Candidate candidate : candidates) {
            if (candidate.pairs().get(pair) && candidate.states() <= Math.max(SMALL, smallest.states())) {
                BitSet covered = (BitSet) candidate.pairs().clone();
                covered.and(open);
                if (covered.cardinality() > most) {
                    most = covered.cardinality();
                    best = candidate;
                }
            }
        }
        return best;
    }

    private void addAll(int[] choice, int setting) {
        if (setting < choice.length) {
            for (choice[setting] = 0; choice[setting] < VALUES[setting]; choice[setting]++) {
                addAll(choice, setting + 1);
            }
            return;
        }
        Scenario scenario = scenarioOf(choice);
        if (scenario != null) {
            BitSet pairs = new BitSet();
            for (int one = 0; one < choice.length; one++) {
                for (int other = 0; other < one; other++) {
                    pairs.set(
                            ((one * choice.length + other) * MOST_VALUES + choice[one]) * MOST_VALUES + choice[other]);
                }
            }
            candidates.add(new Candidate(scenario, estimate(scenario), pairs));
        }
    }

    /** Null where the core size is above the maximum, or there is nothing left to shrink. */
    private static @Nullable Scenario scenarioOf(int[] choice) {
        int core = choice[1];
        int max = choice[2] + 1;
        Sizes resize = switch (choice[6]) {
            case 0 -> null;
            case 1 -> new Sizes(core + 1, max + 1);
            default -> new Sizes(Math.max(core - 1, 0), 1);
        };
        if (core > max || new Sizes(core, max).equals(resize)) {
            return null;
        }
        return Scenario.builder()
                .submitters(choice[0] + 1)
                .core(core)
                .max(max)
                .queue(QUEUES[choice[3]])
                .shutdown(List.of(Shutdown.values()).get(choice[4]))
                .coreTimeout(choice[5] == 1)
                .resize(resize)
                .threadFailures(choice[7])
                .build();
    }

    /** A rough guess at the states of our pool in a scenario, fitted to measurements. It only puts scenarios in order. */
    static double estimate(Scenario scenario) {
        double states = switch (scenario.shutdown()) {
            case NONE -> 10;
            case NOW -> 1_000;
            case GRACEFUL -> 4_500;
            case BOTH -> 40_000;
        };
        states *= Math.pow(55, scenario.submitters() - 1) * Math.pow(8, scenario.submitters() * (scenario.tasks() - 1));
        states *= Math.pow(13, scenario.threadFailures() + scenario.heapFailures());
        states *= scenario.resize() == null ? 1 : scenario.resize().max() > scenario.max() ? 40 : 20;
        states *= scenario.growFirst() || scenario.blockingSubmit() ? 10 : 1;
        states *= scenario.core() == 0 || scenario.coreTimeout() ? 1.5 : 1;
        boolean oneAtATime = scenario.max() == 1 && scenario.queue() == 0;
        return oneAtATime ? states / Math.pow(3, scenario.submitters()) : states;
    }
}
