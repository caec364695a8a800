package org.poolproof.checker.explore;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.poolproof.checker.explore.driver.QueueProgram;
import org.poolproof.checker.explore.driver.SegmentedPoolProgram;
import org.poolproof.checks.result.Invariant;

/** The scenarios that step through the default queue's own bytecode, alone and inside the pool. */
final class QueueJobs {
    private QueueJobs() {}

    static List<Job> quick() {
        return jobs(
                Stream.of(
                        // Waiting for an element: across a segment's end, a time-out, an interrupt, a removal.
                        "capacity=2 segment=1 offer timedPoll take",
                        "capacity=2 segment=2 spins offer timedPoll take",
                        // After three spins in vain, a wait goes without one.
                        "capacity=2 segment=2 spins=2 offer take",
                        "capacity=2 segment=2 offer take=2 interrupt",
                        "capacity=2 segment=2 offer=2 take remove",
                        "capacity=2 segment=2 offer=2 take=2",
                        "capacity=2 segment=2 offer take=2 timedPoll",
                        // Waiting for room, likewise.
                        "capacity=1 segment=1 filled put remove",
                        "capacity=1 segment=2 spins filled put take=2",
                        "capacity=1 segment=2 filled put timedOffer poll",
                        "capacity=1 segment=2 filled put=2 poll interrupt",
                        "capacity=3 segment=1 filled=2 offer poll remove",
                        // Counting past a hole, and a drain that is refused or not.
                        "capacity=3 segment=1 filled=3 offer poll remove removesSecond",
                        "capacity=2 segment=2 filled=2 drain poll remove",
                        "capacity=1 segment=1 filled drain put take"),
                Stream.of(
                        "submitters=2 tasks core=1 max=1 queue=1 spins",
                        "submitters tasks core=0 max=1 queue=1 shutdown",
                        "submitters tasks core=0 max=1 queue=1 spins shutdownNow",
                        "submitters tasks=2 core=0 max=1 queue=2 spins",
                        "submitters tasks=2 core=0 max=2 queue=1",
                        "submitters tasks=2 core=1 max=1 queue=2 heapFailures",
                        "submitters tasks core=0 max=1 queue=1 heapFailures shutdownNow"));
    }

    static List<Job> deeper() {
        return jobs(
                Stream.of(
                        "capacity=2 segment=2 spins offer=2 take=2",
                        "capacity=2 segment=1 offer=2 take=2",
                        "capacity=2 segment=2 filled=2 put=2 poll=2"),
                Stream.of(
                        "submitters tasks=2 core=1 max=1 queue=2 spins shutdownNow",
                        "submitters tasks=2 core=1 max=1 queue=2 shutdown",
                        "submitters tasks=3 core=2 max=2 queue=2 coreTimeout"));
    }

    private static List<Job> jobs(Stream<String> alone, Stream<String> inThePool) {
        Set<Invariant> invariants = Set.of(Invariant.ONE_FATE, Invariant.NEVER_STRANDED);
        String order = "Not checked: the order of the elements, which is Lincheck's to check.";
        String segments = "The queue has segments of one slot, and a spin is one look at most.";
        return Stream.concat(
                        alone.map(text -> Script.of(text).job("default queue", QueueProgram.class, invariants, order)),
                        inThePool.map(text -> Script.of(text)
                                .poolJob("pool on the default queue", SegmentedPoolProgram.class, segments)))
                .toList();
    }
}
