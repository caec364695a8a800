package org.poolproof.prover.word;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.poolproof.core.RunState;
import org.poolproof.prover.bytecode.MethodBody;
import org.poolproof.prover.spec.WriteRules;

/** Shows words and arguments to a person. */
final class WordText {
    private WordText() {}

    /** Such as {@code 0xE0000002 (RUNNING, count 2)}. */
    static String decode(int word) {
        String state = "no state";
        for (RunState candidate : RunState.values()) {
            if (WriteRules.state(candidate.bits()) == WriteRules.state(word)) {
                state = candidate.name();
            }
        }
        return String.format(Locale.ROOT, "0x%08X (%s, count %d)", word, state, WriteRules.count(word));
    }

    /** Each argument, as {@code name = value}. Any int of a law may be a word, so each is decoded as well. */
    static List<String> arguments(MethodBody code, List<Object> values, boolean decodeInts) {
        List<String> shown = new ArrayList<>();
        for (Object value : values) {
            String name = code.parameterName(shown.size());
            String decoded = decodeInts && value instanceof Integer word ? ", as a word " + decode(word) : "";
            shown.add(name + " = " + value + decoded);
        }
        return shown;
    }
}
