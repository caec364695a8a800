package org.poolproof.prover.word;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.poolproof.checks.run.UsageException;
import org.poolproof.prover.bytecode.Codebase;
import org.poolproof.prover.bytecode.MethodBody;
import org.poolproof.prover.symbolic.WordField;

/**
 * What is claimed of a word: a class of static boolean methods.
 *
 * @param invariants true of every word
 * @param rules true of the word before and after each write
 * @param premises by the name of a method, what its callers guarantee until it writes
 */
public record WordSpec(List<MethodBody> invariants, List<MethodBody> rules, Map<String, MethodBody> premises) {
    private static final Pattern PREMISE = Pattern.compile("before(\\p{Lu}.*)");

    /**
     * Reads the class {@code type} as the spec of a word.
     *
     * @throws UsageException if a method would go unchecked, or there is nothing to check
     */
    public static WordSpec read(Codebase program, String type, WordField field) {
        String owner = field.type();
        Type word = field.bits() == Long.SIZE ? Type.LONG_TYPE : Type.INT_TYPE;
        WordSpec spec = new WordSpec(new ArrayList<>(), new ArrayList<>(), new TreeMap<>());
        Set<String> seen = new HashSet<>();
        for (MethodBody code : methodsOf(program, type)) {
            if (!code.method.desc.endsWith(")Z") || !seen.add(code.method.name + code.method.desc)) {
                continue;
            }
            int arity = code.parameters().size();
            if (!code.is(Opcodes.ACC_STATIC)
                    || arity < 1
                    || arity > 2
                    || !code.parameters().stream().allMatch(word::equals)) {
                throw new UsageException("--spec: " + code.name() + " must be static and take one or two "
                        + word.getClassName() + "s, as the word is one; make a helper private");
            }
            var premise = PREMISE.matcher(code.method.name);
            List<String> subjects = !premise.matches()
                    ? List.of()
                    : methodsOf(program, owner).stream()
                            .map(method -> method.method.name)
                            .filter(method -> (method.substring(0, 1).toUpperCase(Locale.ROOT) + method.substring(1))
                                    .equals(premise.group(1)))
                            .toList();
            if (premise.matches() && (arity == 1) == subjects.isEmpty()) {
                throw new UsageException("--spec: " + code.name()
                        + " is named as a premise, so it must take one word, and " + MethodBody.simpleName(owner)
                        + " must have a method of that name that is not private");
            }
            if (subjects.isEmpty()) {
                (arity == 1 ? spec.invariants : spec.rules).add(code);
            }
            subjects.forEach(subject -> spec.premises.put(subject, code));
        }
        if (spec.statements().isEmpty()) {
            throw new UsageException(
                    "--spec: " + type.replace('/', '.') + " has no invariant or rule, which is a static"
                            + " boolean method on one or two " + word.getClassName() + "s that is not private");
        }
        return spec;
    }

    private static List<MethodBody> methodsOf(Codebase program, String type) {
        return program.ownMethods(type).stream()
                .filter(code -> !code.is(Opcodes.ACC_PRIVATE | Opcodes.ACC_SYNTHETIC))
                .toList();
    }

    public List<MethodBody> statements() {
        return Stream.concat(invariants.stream(), rules.stream()).toList();
    }
}
