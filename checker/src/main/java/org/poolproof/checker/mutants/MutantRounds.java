package org.poolproof.checker.mutants;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.poolproof.checker.mutants.Judge.Ruling;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.Layer;
import org.poolproof.checks.run.Results;
import org.poolproof.checks.run.RunOptions;

/**
 * Takes faults through the layers, in two rounds. In the first, each meets the layer that its hint names and the two
 * exhaustive ones. The sampling layers take minutes to pass a fault, so they come last, for whatever is left.
 */
final class MutantRounds {
    private static final List<Layer> EXHAUSTIVE = List.of(Layer.PROVE, Layer.EXPLORE);

    private final MutantsOptions choice;
    private final Map<String, String> equivalents;
    private final Runner runner;
    private final RequiredChecks scope;
    private final Judge judge;
    private final RunOptions options;
    private final Results results;

    /** The checks that have caught a mechanical mutant, latest first, by the method that it was in. */
    private final Map<String, List<CheckSelection>> catchers = new HashMap<>();

    MutantRounds(
            MutantsOptions choice,
            Map<String, String> equivalents,
            Runner runner,
            RequiredChecks scope,
            RunOptions options,
            Results results) {
        this.choice = choice;
        this.equivalents = equivalents;
        this.runner = runner;
        this.options = options;
        this.results = results;
        this.scope = scope;
        judge = new Judge(runner, scope);
    }

    void run(List<Mutant> mutants) throws InterruptedException {
        List<MutantRow> open = new ArrayList<>();
        for (Mutant mutant : mutants) {
            if (runner.isSpent()) {
                results.fault(MutantRow.notReached(mutant, repeat(mutant)));
                continue;
            }
            MutantRow row;
            try {
                row = new MutantRow(
                        mutant, mutant.plant(options.classPath(), options.workDir()), equivalents.get(mutant.name()));
            } catch (DoesNotApply e) {
                results.note(mutant.name() + " no longer applies: " + e.getMessage() + ".");
                results.fault(
                        MutantRow.undecided(mutant, "the fault no longer applies: " + e.getMessage(), repeat(mutant)));
                continue;
            }
            attempt(
                    row,
                    mutant.hints().stream().limit(1).map(CheckSelection::layer).toList());
            attempt(row, EXHAUSTIVE);
            if (!choice.allLayers() && (row.isCaught() || row.equivalent != null)) {
                report(row);
            } else {
                open.add(row);
            }
        }
        for (MutantRow row : open) {
            attempt(row, List.of(Layer.values()));
            report(row);
        }
    }

    private void attempt(MutantRow row, List<Layer> layers) throws InterruptedException {
        for (Layer layer : layers) {
            if (!row.hasTried(layer) && (choice.allLayers() || !row.isCaught())) {
                results.progress(row.mutant.name() + " against " + layer.label());
                Ruling ruling = judge.rule(row, layer, hints(row.mutant, layer));
                row.add(ruling.attempt());
                learn(row.mutant, ruling);
                Check violation = ruling.violation();
                if (layer == Layer.EXPLORE && violation != null && row.mutant.line() != null) {
                    for (Check proof : judge.doubtfulProofs(row.mutated, violation)) {
                        String doubt = proof.outOfTime()
                                ? "the budget was spent before prove could be asked about"
                                : "prove passes " + String.join(", ", proof.invariants()) + " for";
                        row.contradiction = doubt + " " + row.mutant.name() + ", though explore finds "
                                + ruling.attempt().detail();
                    }
                }
            }
        }
    }

    private List<CheckSelection> hints(Mutant mutant, Layer layer) {
        // The prover's whole set takes no longer than a part of it.
        return Stream.concat(
                        Weakenings.isOne(mutant) ? Stream.empty() : catchersNear(mutant).stream(),
                        scope.narrows(mutant, layer) ? Stream.empty() : mutant.hints().stream())
                .filter(checks -> checks.layer() == layer && layer != Layer.PROVE)
                .toList();
    }

    private void learn(Mutant mutant, Ruling ruling) {
        CheckSelection catcher = ruling.catcher();
        Check violation = ruling.violation();
        if (catcher == null || violation == null) {
            return;
        }
        String declared = mutant.invariant();
        if (declared == null) {
            catchersNear(mutant).remove(catcher);
            catchersNear(mutant).add(0, catcher);
        } else if (catcher.layer() == mutant.hints().get(0).layer()
                && !violation.violated().contains(declared)) {
            results.note(mutant.name() + " should break " + declared + ", but what "
                    + catcher.layer().label() + " refuted first is " + String.join(" and ", violation.violated())
                    + ".");
        }
    }

    private List<CheckSelection> catchersNear(Mutant mutant) {
        return catchers.computeIfAbsent(Mechanical.methodOf(mutant.name()), method -> new ArrayList<>());
    }

    private void report(MutantRow row) {
        Mutant mutant = row.mutant;
        String reason = row.isCaught() && row.equivalent != null
                ? mutant.name() + " is caught, so "
                        + (Weakenings.isOne(mutant) ? SafeWeakenings.SOURCE : Equivalents.SOURCE)
                        + " is wrong to call it equivalent"
                : row.contradiction;
        if (reason != null) {
            // A wrong explanation or proof must fail the run, which a caught mutant would not.
            results.note(reason + ".");
            results.fault(MutantRow.undecided(mutant, reason, repeat(mutant)));
        } else {
            results.fault(row.toFault(repeat(mutant)));
        }
    }

    private List<String> repeat(Mutant mutant) {
        List<String> words = new ArrayList<>(List.of("mutants"));
        words.addAll(choice.arguments());
        words.addAll(List.of("--only", mutant.name()));
        return words;
    }
}
