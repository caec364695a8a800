package org.poolproof.prover.smt;

import com.microsoft.z3.BitVecNum;
import com.microsoft.z3.Context;
import com.microsoft.z3.Model;
import com.microsoft.z3.Params;
import com.microsoft.z3.Status;
import com.microsoft.z3.Z3Exception;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.poolproof.prover.obligation.Inconclusive;
import org.poolproof.prover.symbolic.Formula;
import org.poolproof.prover.symbolic.Term;

/** The only class that touches Z3, whose native library loads with the first instance. */
public final class Z3 implements AutoCloseable {
    private static final int MAX_REMEMBERED = 1_000;

    /**
     * Answers by the full text of the query, on which alone they depend. A planted fault leaves most queries as they
     * were, and hundreds of faults are tried in one JVM.
     */
    private static final Map<Formula, Optional<Map<String, Long>>> ANSWERS = new ConcurrentHashMap<>();

    private final Context context = new Context();

    /** Values of the variables that satisfy the formula, or null if there are none. */
    public @Nullable Map<String, Long> solve(String name, Formula formula, Duration limit) {
        Optional<Map<String, Long>> answer = ANSWERS.get(formula);
        if (answer == null) {
            answer = ask(name, formula, limit);
            if (ANSWERS.size() >= MAX_REMEMBERED) {
                ANSWERS.clear();
            }
            ANSWERS.put(formula, answer);
        }
        return answer.orElse(null);
    }

    private Optional<Map<String, Long>> ask(String name, Formula formula, Duration limit) {
        try {
            var solver = context.mkSimpleSolver();
            Params params = context.mkParams();
            params.add("timeout", (int) Math.min(limit.toMillis(), Integer.MAX_VALUE));
            // Z3 would otherwise take over the JVM's handler while it runs.
            params.add("ctrl_c", false);
            solver.setParameters(params);
            solver.fromString(formula.script());
            Status status = solver.check();
            if (status == Status.UNKNOWN) {
                throw new Inconclusive("Z3 did not decide " + name + " within its time limit of " + limit.toMillis()
                        + " ms: " + solver.getReasonUnknown());
            }
            return status == Status.SATISFIABLE
                    ? Optional.of(valuesOf(formula.variables(), solver.getModel()))
                    : Optional.empty();
        } catch (Z3Exception e) {
            throw new Inconclusive("Z3 failed on " + name + ": " + e.getMessage());
        }
    }

    private Map<String, Long> valuesOf(List<Term> variables, Model model) {
        Map<String, Long> values = new HashMap<>();
        for (Term variable : variables) {
            BitVecNum value = (BitVecNum) model.eval(context.mkBVConst(variable.smt(), variable.bits()), true);
            long bits = value.getBigInteger().longValue();
            values.put(variable.smt(), variable.bits() == Long.SIZE ? bits : (long) (int) bits);
        }
        return Map.copyOf(values);
    }

    @Override
    public void close() {
        context.close();
    }
}
