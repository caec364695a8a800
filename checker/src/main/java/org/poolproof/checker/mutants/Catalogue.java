package org.poolproof.checker.mutants;

import java.util.List;
import java.util.stream.Stream;

/** The named faults. */
final class Catalogue {
    static final List<Mutant> ALL = Stream.of(
                    WordFaults.ALL, ProtocolFaults.ALL, OptionFaults.ALL, QueueFaults.ALL, ScheduledFaults.ALL)
            .flatMap(List::stream)
            .toList();

    private Catalogue() {}
}
