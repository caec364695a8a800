package org.poolproof.benchmarks.bugs;

import java.util.List;
import org.poolproof.explorer.Explorer.Body;

/** A bug and its fixed twin. */
record Classic(String name, Body buggy, Body fixed) {
    // Each class makes its own lambdas: with all 24 here, Lincheck fails to instrument this one.
    static List<Classic> all() {
        return List.of(
                LostUpdate.classic(),
                AbaStack.classic(),
                RevivedRefCount.classic(),
                TornPair.classic(),
                LockOrder.classic(),
                LostNotify.classic(),
                IfForWhile.classic(),
                WeakCas.classic(),
                TimedHandOff.classic(),
                Livelock.classic(),
                SpawnedAssertion.classic(),
                ClassInitialisation.classic());
    }

    static Classic named(String name) {
        return all().stream()
                .filter(classic -> classic.name.equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("the bugs are "
                        + String.join(", ", all().stream().map(Classic::name).toList())));
    }
}
