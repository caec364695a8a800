package org.poolproof.checker.mutants;

import java.util.ArrayList;
import java.util.List;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.Fault;
import org.poolproof.checks.result.Layer;
import org.poolproof.checks.run.Results;

/** What a run of planted faults reports. */
final class Table implements Results {
    final List<Fault> faults = new ArrayList<>();
    final List<String> notes = new ArrayList<>();

    static Fault.Attempt attempt(Fault fault, Layer layer) {
        return fault.attempts().stream()
                .filter(attempt -> attempt.layer() == layer)
                .findFirst()
                .orElseThrow();
    }

    @Override
    public void add(Check check) {
        throw new AssertionError("a layer's check reached the table: " + check);
    }

    @Override
    public void fault(Fault fault) {
        faults.add(fault);
    }

    @Override
    public void note(String sentence) {
        notes.add(sentence);
    }
}
