package org.poolproof.prover.automaton;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;
import org.poolproof.core.Ctl;
import org.poolproof.core.RunState;
import org.poolproof.prover.automaton.AbstractValue.Constant;
import org.poolproof.prover.automaton.AbstractValue.Range;
import org.poolproof.prover.automaton.AbstractValue.Reading;
import org.poolproof.prover.automaton.AbstractValue.Token;
import org.poolproof.prover.obligation.Inconclusive;
import org.poolproof.prover.spec.Contracts;
import org.poolproof.prover.spec.WriteRules;

/**
 * What a call of {@code AtomicCtl} can do, by the contract that is proved of it. A word is numbered by its state and by
 * its count as 0, 1 or many.
 */
public final class CtlSteps {
    public static final int MANY = 2;
    public static final int COUNTS = MANY + 1;
    private static final List<RunState> STATES = List.of(RunState.values());
    private static final int WORDS = STATES.size() * COUNTS;

    /** A contract compares a count with 0, the capacity and its argument, so these stand for all counts. */
    private static final List<Integer> SAMPLES = List.of(0, 1, 2, 3, 4, Ctl.CAPACITY);

    /** One way for a call to end. {@code answer} is null if it throws. */
    record Way(@Nullable AbstractValue answer, int change) {
        String text() {
            if (change != 0) {
                return change > 0 ? " takes a slot" : " releases a slot";
            }
            if (answer instanceof Constant constant) {
                return " returns " + constant.name();
            }
            return answer instanceof Range range ? " returns " + (range.least() != 0) : answer == null ? " throws" : "";
        }
    }

    private final Map<List<Object>, Map<Way, List<Integer>>> known = new HashMap<>();

    /** For each way, and by the word before, the set of words after. */
    Map<Way, List<Integer>> of(MethodInsnNode call, List<AbstractValue> arguments) {
        return known.computeIfAbsent(List.of(call.name, arguments), unused -> tabulate(call, arguments));
    }

    private static Map<Way, List<Integer>> tabulate(MethodInsnNode call, List<AbstractValue> arguments) {
        Method contract = Stream.of(Contracts.class.getMethods())
                .filter(method ->
                        method.getName().equals(call.name) && method.getParameterCount() == arguments.size() + 3)
                .findAny()
                .orElseThrow(() -> new Inconclusive("AtomicCtl." + call.name + " has no contract"));
        Class<?> answerType = contract.getParameterTypes()[arguments.size() + 2];
        Map<Way, List<Integer>> ways = new LinkedHashMap<>();
        for (int before : words(SAMPLES)) {
            int count = WriteRules.count(before);
            List<List<?>> choices =
                    new ArrayList<>(List.of(List.of(before), words(List.of(count - 1, count, count + 1))));
            arguments.forEach(argument -> choices.add(samples(argument, count)));
            choices.add(
                    answerType.isEnum()
                            ? List.of(answerType.getEnumConstants())
                            : answerType == int.class ? List.of(before) : List.of(false, true));
            each(choices, new ArrayList<>(), values -> {
                if (holds(contract, values)) {
                    int after = (Integer) values.get(1);
                    Way way = new Way(answer(call, values.get(values.size() - 1)), WriteRules.count(after) - count);
                    List<Integer> table =
                            ways.computeIfAbsent(way, unused -> new ArrayList<>(Collections.nCopies(WORDS, 0)));
                    table.set(numberOf(before), table.get(numberOf(before)) | 1 << numberOf(after));
                }
            });
        }
        return ways;
    }

    private static @Nullable AbstractValue answer(MethodInsnNode call, Object answer) {
        if (call.desc.endsWith(")V")) {
            return answer.equals(true) ? null : Token.DEAD;
        }
        if (answer instanceof Enum<?> constant) {
            return new Constant(Type.getInternalName(constant.getDeclaringClass()), constant.name());
        }
        return answer instanceof Integer word ? new Reading(numberOf(word), false) : Range.of(answer.equals(true));
    }

    private static List<?> samples(AbstractValue argument, int count) {
        if (argument instanceof Constant constant) {
            return List.of(RunState.valueOf(constant.name()));
        }
        if (argument instanceof Token) {
            return List.of(RunState.values());
        }
        Range range = Range.of(argument);
        return Stream.of(range.least(), range.most(), count - 1, count, count + 1)
                .filter(value -> value >= range.least() && value <= range.most())
                .toList();
    }

    private static List<Integer> words(List<Integer> counts) {
        return Stream.of(RunState.values())
                .flatMap(state -> counts.stream()
                        .filter(count -> count >= 0 && count <= Ctl.CAPACITY)
                        .map(count -> state.bits() | count))
                .filter(WriteRules::wellFormed)
                .toList();
    }

    private static int numberOf(int word) {
        return (WriteRules.state(word) + 1) * COUNTS + Math.min(WriteRules.count(word), MANY);
    }

    public static RunState stateOf(int number) {
        return STATES.get(number / COUNTS);
    }

    private static void each(List<List<?>> choices, List<Object> chosen, Consumer<List<Object>> action) {
        if (chosen.size() == choices.size()) {
            action.accept(chosen);
            return;
        }
        for (Object choice : choices.get(chosen.size())) {
            chosen.add(choice);
            each(choices, chosen, action);
            chosen.remove(chosen.size() - 1);
        }
    }

    private static boolean holds(Method contract, List<Object> values) {
        try {
            return (Boolean) contract.invoke(null, values.toArray());
        } catch (ReflectiveOperationException | IllegalArgumentException e) {
            throw new Inconclusive("cannot apply the contract of " + contract.getName() + ": " + e);
        }
    }
}
