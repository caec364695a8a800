package org.poolproof.prover;

import java.util.ArrayList;
import java.util.List;
import org.poolproof.checks.run.ClassFiles;
import org.poolproof.checks.run.MethodName;
import org.poolproof.checks.run.UsageException;
import org.poolproof.checks.run.UserClass;
import org.poolproof.prover.bytecode.Codebase;
import org.poolproof.prover.bytecode.MethodBody;
import org.poolproof.prover.obligation.Inconclusive;
import org.poolproof.prover.obligation.Obligations;
import org.poolproof.prover.smt.Solver;
import org.poolproof.prover.symbolic.SymbolicExecutor;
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
        String type;
        WordSpec claims;
        String option = "--word";
        try {
            type = UserClass.find(option, owner, files).internalName();
            WordScan.declarer(program, type, field);
            option = "--spec";
            claims = WordSpec.read(program, UserClass.find(option, spec, files).internalName(), type, field);
        } catch (Inconclusive e) {
            throw new UsageException(option + ": " + e.reason());
        }
        String prefix = "word/" + owner + "#" + field + "/";
        List<MethodBody> hypotheses = new ArrayList<>();
        Goal whole = Goal.lemma(() -> {
            WordInduction proof = new WordInduction(
                    program, executor, solver, new WordScan(program, type, field), claims, WordText.HEX);
            hypotheses.addAll(proof.hypotheses());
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
                        () -> whole.obligations()
                                .about(
                                        name,
                                        hypotheses.stream()
                                                .map(code -> code.method.name)
                                                .toList())))
                .toList();
    }

    private List<String> notes(WordSpec claims) {
        List<String> notes = new ArrayList<>();
        claims.premises()
                .forEach((method, premise) -> notes.add(
                        "Assumed: the callers of " + method + " guarantee " + premise.name() + " until it writes."));
        notes.add("Assumed: no subclass of " + owner + " overrides its methods, no other class reaches " + field
                + " by reflection or deserialization, and no handler catches an error of the JVM's own.");
        notes.add(
                "Memory model: Java's. A plain read may find any earlier word, and an opaque or acquiring one any that is no older than the last.");
        return notes;
    }
}
