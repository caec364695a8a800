package org.poolproof.checker.mutants;

import java.util.ArrayList;
import java.util.List;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.Layer;
import org.poolproof.checks.result.MutantResult;
import org.poolproof.checks.run.Results;

/** What a run of planted faults reports. */
final class Table implements Results {
    final List<MutantResult> faults = new ArrayList<>();
    final List<String> notes = new ArrayList<>();

    static MutantResult.Attempt attempt(MutantResult fault, Layer layer) {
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
    public void fault(MutantResult fault) {
        faults.add(fault);
    }

    @Override
    public void note(String sentence) {
        notes.add(sentence);
    }
}
