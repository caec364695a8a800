package org.poolproof.prover.word;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.poolproof.prover.bytecode.MethodBody;
import org.poolproof.prover.smt.Solver.Example;
import org.poolproof.prover.symbolic.SymbolicPath;
import org.poolproof.prover.symbolic.SymbolicPath.Access;

/** A counterexample, played on the real method. */
final class Rerun {
    final ConfirmingCall.Call call;

    private final WordInduction proof;
    private final MethodBody entry;
    private final SymbolicPath path;
    private final ConfirmingCall confirmation;
    private final StandIn objects;
    private final int length;
    private final List<Long> found = new ArrayList<>();

    /** Plays the first {@code length} accesses of a path. */
    Rerun(WordInduction proof, MethodBody entry, SymbolicPath path, int length, Example<?> example, StandIn objects) {
        this.proof = proof;
        this.entry = entry;
        this.path = path;
        this.length = length;
        for (int position = 0; position < Math.max(1, length); position++) {
            found.add(example.valueOf(proof.word.seenBy(position)));
        }
        this.objects = objects;
        // The real method may leave the path, and no access may then change the word unseen.
        Set<MethodBody.Site> sites = proof.pathsOf(entry).stream()
                .flatMap(any -> any.accesses().stream().map(Access::site))
                .collect(Collectors.toSet());
        ClassLoader loader = Instrumentation.loader(proof.program, sites, proof.word.type());
        confirmation = new ConfirmingCall(loader, path, example, objects);
        call = confirmation.call(proof.word, entry, found.subList(0, length));
    }

    boolean madeEachAccess() {
        return call.left().size() == length;
    }

    /** Whether a method of the spec is false of the words around an access, and of {@code rest}. */
    boolean refutes(MethodBody predicate, int position, List<? extends @Nullable Object> rest) {
        if (!madeEachAccess()) {
            return false;
        }

        List<@Nullable Object> all = new ArrayList<>();
        if (predicate.parameters().size() > 1) {
            all.add(ConfirmingCall.number(proof.word, found.get(position)));
        }
        all.add(ConfirmingCall.number(proof.word, left(position)));
        all.addAll(rest);
        return confirmation.refutes(predicate, all);
    }

    private long left(int position) {
        return (call.left().isEmpty() ? found : call.left()).get(position);
    }

    String account() {
        List<String> lines = new ArrayList<>();
        lines.add(entry.method.name + "(" + String.join(", ", WordText.HEX.arguments(entry, call.arguments())) + ")");
        for (int position = 0; position < length; position++) {
            Access access = path.accesses().get(position);
            String finds = access.operation() + " finds " + proof.show(found.get(position));
            String writes = access.writes() ? " and writes " + proof.show(left(position)) : "";
            lines.add(String.format(Locale.ROOT, "  %-20s %s%s", access.site().where(), finds, writes));
        }
        Throwable thrown = call.thrown();
        if (thrown == null) {
            lines.add("  returns" + (call.answer() == null ? "" : " " + WordText.text(call.answer())));
        } else if (!(thrown instanceof ConfirmingCall.ScriptEnded)) {
            lines.add("  throws " + thrown.getClass().getName());
        }
        lines.add("Confirmed on the real method, with these words left for it as if by other threads" + objects.remark
                + ".");
        return String.join("\n", lines);
    }
}
