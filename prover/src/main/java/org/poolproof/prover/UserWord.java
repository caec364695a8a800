package org.poolproof.prover;

import java.util.ArrayList;
import java.util.List;
import org.poolproof.checks.run.ClassFiles;
import org.poolproof.checks.run.MethodName;
import org.poolproof.checks.run.UsageException;
import org.poolproof.prover.bytecode.Codebase;
import org.poolproof.prover.bytecode.MethodBody;
import org.poolproof.prover.obligation.Obligations;
import org.poolproof.prover.smt.Solver;
import org.poolproof.prover.symbolic.SymbolicExecutor;
import org.poolproof.prover.symbolic.WordField;
import org.poolproof.prover.word.WordInduction;
import org.poolproof.prover.word.WordScan;
import org.poolproof.prover.word.WordSpec;
import org.poolproof.prover.word.WordText;

/**
 * A user's word, and the class that says what is claimed of it.
 *
 * @param owner the binary name of the class that has the field
 */
public record UserWord(String owner, String field, String spec) {
    /**
     * Reads what {@code --word} and {@code --spec} take.
     *
     * @throws UsageException if {@code word} is not {@code CLASS#FIELD}
     */
    public static UserWord parse(String word, String spec) {
        try {
            MethodName name = MethodName.parse("--word", word);
            return new UserWord(name.className(), name.method(), spec.strip());
        } catch (UsageException e) {
            throw new UsageException("--word takes CLASS#FIELD, such as com.acme.RefCount#state, not '" + word + "'");
        }
    }

    public List<String> options() {
        return List.of("--word", owner + "#" + field, "--spec", spec);
    }

    /** A check for each invariant and rule. */
    List<Goal> goals(Codebase program, ClassFiles files, SymbolicExecutor executor, Solver solver) {
        WordField word = ProveEngine.read("--word", owner, files, type -> WordField.find(program, type, field));
        WordSpec claims = ProveEngine.read("--spec", spec, files, type -> WordSpec.read(program, type, word));
        String prefix = "word/" + owner + "#" + field + "/";
        List<String> hypotheses = new ArrayList<>();
        Goal whole = Goal.lemma(() -> {
            WordInduction proof =
                    new WordInduction(program, executor, solver, new WordScan(program, word), claims, WordText.HEX);
            proof.hypotheses().forEach(code -> hypotheses.add(code.method.name));
            Obligations all = Obligations.attempt(() -> proof.proveBase(prefix + "first", claims.invariants()));
            for (MethodBody entry : proof.writers()) {
                all = all.and(Obligations.attempt(() -> proof.proveStep(prefix + entry.distinctName(), entry)));
            }
            return all.and(Obligations.attempt(() -> proof.proveCoverage(prefix + "writes")));
        });
        return claims.statements().stream()
                .map(claim -> claim.method.name)
                .distinct()
                .map(name -> new Goal(
                        prefix + name,
                        List.of(name),
                        notes(claims),
                        () -> whole.obligations().about(name, hypotheses)))
                .toList();
    }

    private List<String> notes(WordSpec claims) {
        List<String> notes = new ArrayList<>();
        claims.premises()
                .forEach(
                        (method, premise) -> notes.add(
                                "Assumed: the callers of " + method + " guarantee " + premise.name()
                                        + " until it writes, so neither another thread nor code that it calls breaks that first. Only the class's own direct calls were checked for it."));
        notes.add("Assumed: no subclass of " + owner + " overrides its methods, no other class reaches " + field
                + " by reflection or deserialization, and no handler catches an error of the JVM's own.");
        notes.add(
                "Memory model: Java's. A plain read may find any earlier word, and an opaque or acquiring one any that is no older than the last.");
        return notes;
    }
}
