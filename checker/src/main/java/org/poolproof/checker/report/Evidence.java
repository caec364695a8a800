package org.poolproof.checker.report;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.Invariant;
import org.poolproof.checks.result.Layer;
import org.poolproof.checks.result.Property;
import org.poolproof.checks.result.Verdict;

/** A row of the table of invariants by layer, with a cell for each layer of the run. */
record Evidence(String invariant, String statement, List<Cell> cells) {

    /**
     * The weakest of what one layer's checks say about one invariant.
     *
     * @param verdict null if the layer did not check it
     * @param checks how many checks gave that verdict
     * @param inPart whether the pass covers only a part of the invariant's statement
     */
    record Cell(@Nullable Verdict verdict, long checks, boolean inPart) {}

    /** A pool's invariants, unless the run is not about a pool, and then whatever else the checks name. */
    static List<Evidence> table(Run run) {
        Map<String, String> statements = new LinkedHashMap<>();
        if (run.isAboutAPool()) {
            Stream.of(Invariant.values())
                    .forEach(invariant -> statements.put(invariant.label(), invariant.statement()));
        }
        for (Check check : run.checks()) {
            Stream.concat(check.invariants().stream(), check.violated().stream())
                    .forEach(name -> statements.putIfAbsent(name, statementOf(name)));
        }
        List<Layer> layers = run.layers();
        List<Evidence> rows = new ArrayList<>();
        statements.forEach((name, statement) -> rows.add(new Evidence(
                name,
                statement,
                layers.stream().map(layer -> cell(run, layer, name)).toList())));
        return rows;
    }

    private static Cell cell(Run run, Layer layer, String invariant) {
        long refuted = 0;
        long open = 0;
        long passed = 0;
        boolean inPart = false;
        for (Check check : run.checksOf(layer)) {
            boolean named = check.invariants().contains(invariant);
            if (check.violated().contains(invariant)) {
                refuted++;
            } else if (check.verdict().passed()) {
                passed += named ? 1 : 0;
                inPart |= named && check.provesOnlyAPart();
            } else if (named || check.invariants().isEmpty()) {
                // A check that refuted something else stopped there, and a gap may hide a check of any invariant.
                open++;
            }
        }
        if (refuted > 0) {
            return new Cell(Verdict.VIOLATED, refuted, false);
        }
        if (open > 0) {
            return new Cell(Verdict.INCONCLUSIVE, open, false);
        }
        return new Cell(passed > 0 ? layer.pass() : null, passed, inPart);
    }

    private static String statementOf(String name) {
        return Property.all().stream()
                .filter(property -> property.label().equals(name))
                .map(Property::statement)
                .findFirst()
                .orElse("");
    }
}
