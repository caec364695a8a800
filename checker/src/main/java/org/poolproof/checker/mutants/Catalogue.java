package org.poolproof.checker.mutants;

import java.util.List;
import java.util.stream.Stream;

/** The named faults. */
final class Catalogue {
    static final List<Mutant> ALL = Stream.of(
                    WordMutants.ALL,
                    ProtocolMutants.ALL,
                    OptionMutants.ALL,
                    QueueMutants.ALL,
                    ScheduledMutants.ALL,
                    OrderMutants.ALL)
            .flatMap(List::stream)
            .toList();

    private Catalogue() {}
}
