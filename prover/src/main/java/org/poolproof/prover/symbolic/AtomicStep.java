package org.poolproof.prover.symbolic;

import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;
import org.poolproof.prover.bytecode.MethodBody.Site;

/**
 * What one method of an atomic, a field updater or a {@code VarHandle} does to the value that it finds.
 *
 * @param written null if it only reads
 */
public record AtomicStep(@Nullable Term written, SymbolicValue answer) {
    public static final Set<String> READS = Set.of(
            "get",
            "getVolatile",
            "getAcquire",
            "getOpaque",
            "getPlain",
            "intValue",
            "longValue",
            "floatValue",
            "doubleValue",
            "toString",
            "equals",
            "hashCode");

    private static final Pattern ORDERING = Pattern.compile("(Volatile|Acquire|Release|Opaque|Plain)$");

    /** Whether the method is less than volatile. */
    static boolean isWeak(String name) {
        return name.matches("lazySet|weakCompareAndSet|.*(Acquire|Release|Opaque|Plain)");
    }

    static AtomicStep of(SymbolicMachine machine, Site site, String name, Term seen, List<SymbolicValue> operands) {
        String operation = ORDERING.matcher(name).replaceFirst("");
        int wide = seen.getSize() - 1;
        IntFunction<Term> operand = position -> {
            Term term = (Term) operands.get(position);
            if (term.bits() > seen.bits()) {
                throw AbruptEnd.unfollowed("a long given for an int", site);
            }
            return term.resize(seen.bits());
        };
        SymbolicValue read = switch (operation) {
            case "get" -> seen;
            case "intValue" -> seen.resize(Integer.SIZE);
            case "longValue" -> seen.resize(Long.SIZE);
            case "floatValue" -> machine.unknown(site, "floating point", Type.FLOAT_TYPE);
            case "doubleValue" -> machine.unknown(site, "floating point", Type.DOUBLE_TYPE);
            case "toString" -> SymbolicHeap.string();
            default -> null;
        };
        if (read != null) {
            return new AtomicStep(null, read);
        }
        if (operation.matches("compareAndSet|weakCompareAndSet|compareAndExchange")) {
            boolean won = machine.branches.decide(seen.equalTo(operand.apply(0)))
                    && !(operation.startsWith("weak") && machine.branches.choose(2) == 1);
            return new AtomicStep(won ? operand.apply(1) : null, operation.endsWith("Set") ? Term.of(won) : seen);
        }
        Term written = switch (operation) {
            case "set", "lazySet", "getAndSet" -> operand.apply(0);
            case "getAndIncrement", "incrementAndGet" -> seen.plus(Term.of(1, seen.bits()));
            case "getAndDecrement", "decrementAndGet" -> seen.plus(Term.of(-1, seen.bits()));
            case "getAndAdd", "addAndGet" -> seen.plus(operand.apply(0));
            case "getAndBitwiseOr" -> seen.apply(Opcodes.IOR + wide, operand.apply(0));
            case "getAndBitwiseAnd" -> seen.apply(Opcodes.IAND + wide, operand.apply(0));
            case "getAndBitwiseXor" -> seen.apply(Opcodes.IXOR + wide, operand.apply(0));
            case "getAndUpdate", "updateAndGet" -> apply(machine, site, List.of(operands.get(0), seen));
            case "getAndAccumulate", "accumulateAndGet" ->
                apply(machine, site, List.of(operands.get(1), seen, operand.apply(0)));
            default -> throw AbruptEnd.unfollowed("the atomic operation " + name, site);
        };
        return new AtomicStep(written, written != null && operation.endsWith("AndGet") ? written : seen);
    }

    /** The turn of the JDK's retry loop that wins is the only one that writes, and it has applied the function. */
    private static Term apply(SymbolicMachine machine, Site site, List<SymbolicValue> arguments) {
        if (machine.word != null) {
            // The turns that lost have applied it too, and may have changed what it has captured.
            ((Instance) arguments.get(0))
                    .elements.stream()
                            .filter(held -> !held.equals(machine.word.owner))
                            .forEach(held -> machine.heap.escape(site, held));
        }
        boolean wide = arguments.get(1).getSize() == 2;
        String kind = wide ? "Long" : "Int";
        String letter = wide ? "J" : "I";
        MethodInsnNode call = new MethodInsnNode(
                Opcodes.INVOKEINTERFACE,
                "java/util/function/" + kind + (arguments.size() == 2 ? "Unary" : "Binary") + "Operator",
                "applyAs" + kind,
                "(" + letter.repeat(arguments.size() - 1) + ")" + letter);
        return (Term) machine.calls.call(site, call, arguments);
    }
}
