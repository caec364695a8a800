package org.poolproof.prover.symbolic;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.poolproof.prover.bytecode.Codebase;
import org.poolproof.prover.bytecode.MethodBody;
import org.poolproof.prover.bytecode.MethodBody.Site;
import org.poolproof.prover.symbolic.SymbolicPath.Access;
import org.poolproof.prover.symbolic.SymbolicPath.Ending;
import org.poolproof.prover.symbolic.SymbolicPath.Mark;

/** The meaning of a call. Apart from the few named here, a method is read from its bytecode, the JDK's too. */
final class Invocations implements Opcodes {
    /** Around a word, only these classes of the JDK are read. A call of any other may do anything. */
    private static final Pattern ARITHMETIC = Pattern.compile(
            "java/lang/(Math|StrictMath|Integer|Long|Short|Byte|Boolean)\\((?!.*String).*|java/(lang/(Object|Enum|Record)|util/Objects)\\(.*");

    private static final Pattern PLAIN_EXCEPTION = Pattern.compile(
            "java/(lang|util|util/concurrent|io)/\\w+\\((Ljava/lang/String;(Ljava/lang/Throwable;)?)?\\)V");

    /** These only read an atomic that they are given, by itself or in an array. */
    private static final Pattern PRINTING =
            Pattern.compile("java/lang/String\\.(valueOf|format|formatted)|java/lang/StringBuilder\\.append");

    private static final Pattern LOCKING = Pattern.compile("java/util/concurrent/(locks/.*Lock|Semaphore)");

    /** To get a logger from one of these takes thousands of paths. */
    private static final Pattern LOGGING_LIBRARY =
            Pattern.compile("org/(slf4j|apache/(log4j|logging|commons/logging))/.*");

    /** Unless they take a function, these call nothing of what they are given but its {@code toString}. */
    private static final Pattern LOGGING = Pattern.compile(
            "java/io/PrintStream|java/lang/(String|StringBuilder|invoke/StringConcatFactory|System\\$Logger)|java/util/logging/Logger|"
                    + LOGGING_LIBRARY.pattern());

    /** With one of these on another variable, code may build a lock of its own. */
    private static final Pattern CLAIMING = Pattern.compile(
            "java/(util/concurrent/atomic/\\w+|lang/invoke/VarHandle)\\.(getAndSet|(weakC|c)ompareAnd).*");

    private static final String REFERENCE = "L[^;]+;";
    private static final int MAX_RECURSION = 3;

    private final SymbolicMachine machine;
    private final Codebase program;

    Invocations(SymbolicMachine machine) {
        this.machine = machine;
        program = machine.program;
    }

    SymbolicValue call(Site site, MethodInsnNode call, List<SymbolicValue> arguments) {
        SymbolicValue builtIn = call.getOpcode() == INVOKESTATIC
                ? builtIn(call, arguments)
                : builtIn(
                        site, call, machine.heap.dereference(arguments.get(0)), arguments.subList(1, arguments.size()));
        if (builtIn != null) {
            return builtIn;
        }
        SharedWord word = machine.word;
        if (word == null) {
            return run(target(site, call, arguments), arguments);
        }
        if (LOCKING.matcher(call.owner).matches()) {
            machine.marks.add(Mark.LOCKS);
        }
        if (call.owner.startsWith("[") || call.owner.equals("java/lang/invoke/VarHandle") || getsALogger(word, call)) {
            return anything(site, call, arguments);
        }
        boolean onUnknown = call.getOpcode() != INVOKESTATIC && ((Instance) arguments.get(0)).isUnknown();
        MethodBody target =
                onUnknown ? program.method(call.owner, call.name, call.desc) : target(site, call, arguments);
        if (word.field.writers().contains(target)) {
            boolean isChosen = target.is(ACC_PRIVATE) || call.getOpcode() == INVOKESPECIAL;
            boolean unsure = onUnknown
                    && (target.isInitializer() || !(isChosen || program.isSubtype(call.owner, word.field.type())));
            // A writer that any thread may call, with no premise, has a proof of its own. So has a constructor.
            boolean hasOwnProof = isChosen ? unsure : !word.field.premised().contains(call.name);
            if (hasOwnProof && (unsure || machine.depthIn(target) > 0)) {
                return anything(site, call, arguments);
            }
            if (unsure || machine.depthIn(target) > MAX_RECURSION) {
                throw AbruptEnd.unfollowed(unsure ? "a write to the word of another object" : "a recursion", site);
            }
            return run(target, arguments);
        }
        if (target.is(ACC_ABSTRACT | ACC_NATIVE)
                || (onUnknown && !isFinalGetter(target))
                || (Codebase.isJdk(target.owner.name)
                        && !ARITHMETIC
                                .matcher(target.owner.name + target.method.desc)
                                .matches())) {
            return anything(site, call, arguments);
        }
        try {
            return run(target, arguments);
        } catch (AbruptEnd stop) {
            if (stop.ending != Ending.UNFOLLOWED || word.givenAway) {
                throw stop;
            }
            return anything(site, call, arguments);
        }
    }

    private static boolean getsALogger(SharedWord word, MethodInsnNode call) {
        return call.getOpcode() == INVOKESTATIC
                && call.name.matches("getLog(ger)?")
                && LOGGING_LIBRARY.matcher(call.owner).matches()
                && word.field.writers().stream().noneMatch(writer -> writer.method.name.equals(call.name));
    }

    private static boolean isFinalGetter(MethodBody code) {
        return (code.owner.access & ACC_FINAL) != 0
                && code.instructions()
                        .map(AbstractInsnNode::getOpcode)
                        .limit(2)
                        .toList()
                        .equals(List.of(ALOAD, GETFIELD));
    }

    /** A call that is not followed. It can reach the word only as any other thread can. */
    private SymbolicValue anything(Site site, MethodInsnNode call, List<SymbolicValue> arguments) {
        if (CLAIMING.matcher(call.owner + "." + call.name).matches()) {
            machine.marks.add(Mark.LOCKS);
        }
        boolean prints = PRINTING.matcher(call.owner + "." + call.name).matches();
        arguments.stream()
                .flatMap(argument -> prints && argument instanceof Instance array && array.type.startsWith("[")
                        ? array.elements.stream()
                        : Stream.of(argument))
                .filter(argument -> !prints || !reachesWord(argument))
                .forEach(argument -> machine.heap.escape(site, argument));
        if (machine.word != null && mayEndAPremise(machine.word, call, arguments)) {
            machine.marks.add(Mark.CALLS_BACK);
        }
        machine.mayThrow();
        return machine.unknown(site, "the call of " + call.name, Type.getReturnType(call.desc));
    }

    private boolean mayEndAPremise(SharedWord word, MethodInsnNode call, List<SymbolicValue> arguments) {
        if (word.field.premised().isEmpty()
                || word.unshared != null
                || word.accesses.stream().anyMatch(Access::writes)) {
            return false;
        }
        if (LOGGING.matcher(call.owner).matches() && !call.desc.matches(".*(Supplier|/function/).*")) {
            return word.field.writers().stream().anyMatch(writer -> writer.method.name.equals("toString"));
        }
        return !word.field.callbacks().isEmpty()
                || word.field.mayWriteBy(program, call)
                || arguments.stream()
                        .anyMatch(argument -> argument instanceof Instance object
                                && !object.equals(Instance.NULL)
                                && (object.equals(word.owner)
                                        || object.contents().contains(word.owner)));
    }

    private boolean reachesWord(SymbolicValue value) {
        return machine.word != null && value instanceof Instance object && machine.word.isReachedBy(object);
    }

    private SymbolicValue run(MethodBody target, List<SymbolicValue> arguments) {
        if (target.is(ACC_STATIC)) {
            machine.heap.use(target.owner.name);
        }
        return machine.run(target, arguments);
    }

    private MethodBody target(Site site, MethodInsnNode call, List<SymbolicValue> arguments) {
        boolean isStatic = call.getOpcode() == INVOKESTATIC;
        if (call.owner.startsWith("[") || (!isStatic && ((Instance) arguments.get(0)).type.startsWith("["))) {
            throw AbruptEnd.unfollowed("the call of " + call.name + " on an array", site);
        }
        MethodBody named = program.method(call.owner, call.name, call.desc);
        MethodBody chosen = isStatic || call.getOpcode() == INVOKESPECIAL || named.is(ACC_PRIVATE)
                ? named
                : program.method(((Instance) arguments.get(0)).type, call.name, call.desc);
        boolean overrides = chosen.equals(named) || (!chosen.is(ACC_PRIVATE) && named.isVisibleTo(chosen));
        if (!overrides || chosen.is(ACC_STATIC) != isStatic) {
            throw AbruptEnd.unfollowed("the choice among the methods called " + call.name, site);
        }
        return chosen;
    }

    private @Nullable SymbolicValue builtIn(MethodInsnNode call, List<SymbolicValue> arguments) {
        return switch (call.owner + "." + call.name) {
            case "org/poolproof/checker/prove/spec/Premise.assume" -> {
                if (machine.branches.decide(((Term) arguments.get(0)).equalTo(Term.of(0)))) {
                    throw new AbruptEnd(
                            machine.word == null ? Ending.EXCLUDED : Ending.UNFOLLOWED, "assume is for laws");
                }
                yield Instance.NULL;
            }
            case "java/lang/Thread.onSpinWait", "java/lang/Thread.yield" -> Instance.NULL;
            case "java/lang/Integer.toHexString", "java/lang/Long.toHexString" -> SymbolicHeap.string();
            case "java/lang/String.valueOf" ->
                prints(arguments.get(0)) && !call.desc.contains("[") ? SymbolicHeap.string() : null;
            default -> null;
        };
    }

    private @Nullable SymbolicValue builtIn(
            Site site, MethodInsnNode call, Instance receiver, List<SymbolicValue> operands) {
        SharedWord word = machine.word;
        if (word != null && word.isReachedBy(receiver)) {
            return word.call(site, call, receiver, operands);
        }
        if (receiver.isAtomic()) {
            return onOwnAtomic(site, call, receiver, operands);
        }
        if (receiver.lambda != null && call.name.equals(receiver.lambda.name)) {
            return throughLambda(site, call, receiver.lambda, receiver.elements, operands);
        }
        if (receiver.type.startsWith("[") && call.name.equals("clone") && !receiver.escaped) {
            Instance copy = new Instance(receiver.type);
            copy.elements.addAll(receiver.elements);
            return copy;
        }
        if (SymbolicHeap.isClass(receiver) && call.name.equals("desiredAssertionStatus")) {
            boolean on = machine.branches.choose(2) == 0;
            machine.marks.add(on ? Mark.ASSERTIONS_ON : Mark.ASSERTIONS_OFF);
            return Term.of(on);
        }
        boolean makesException = call.name.equals("<init>")
                && !receiver.isUnknown()
                && PLAIN_EXCEPTION.matcher(call.owner + call.desc).matches()
                && program.isSubtype(call.owner, "java/lang/Throwable")
                && Codebase.isJdk(
                        program.method(receiver.type, "fillInStackTrace", "()Ljava/lang/Throwable;").owner.name);
        return makesException ? Instance.NULL : null;
    }

    /** An atomic that the path has made is exact for as long as nobody else can reach it. */
    private SymbolicValue onOwnAtomic(Site site, MethodInsnNode call, Instance atomic, List<SymbolicValue> operands) {
        if (call.name.equals("<init>")) {
            int bits = atomic.type.equals(Codebase.ATOMIC_LONG) ? Long.SIZE : Integer.SIZE;
            atomic.elements.add(operands.isEmpty() ? Term.of(0, bits) : operands.get(0));
            return Instance.NULL;
        }
        if (atomic.escaped) {
            return anything(site, call, operands);
        }
        SymbolicValue seen = atomic.elements.get(0);
        AtomicStep step = AtomicStep.of(machine, site, call.name, (Term) seen, operands);
        if (!seen.equals(atomic.elements.get(0))) {
            throw AbruptEnd.unfollowed("an update whose function itself changes the atomic", site);
        }
        if (step.written() != null) {
            atomic.elements.set(0, step.written());
        }
        return step.answer();
    }

    private SymbolicValue throughLambda(
            Site site,
            MethodInsnNode call,
            InvokeDynamicInsnNode made,
            List<SymbolicValue> captured,
            List<SymbolicValue> operands) {
        Handle body = (Handle) made.bsmArgs[1];
        int opcode = switch (body.getTag()) {
            case H_INVOKESTATIC -> INVOKESTATIC;
            case H_INVOKESPECIAL -> INVOKESPECIAL;
            case H_INVOKEVIRTUAL, H_INVOKEINTERFACE -> INVOKEVIRTUAL;
            default -> throw AbruptEnd.unfollowed("a reference to a constructor", site);
        };
        List<Type> wanted = new ArrayList<>(List.of(Type.getArgumentTypes(body.getDesc())));
        if (opcode != INVOKESTATIC) {
            wanted.add(0, Type.getObjectType(body.getOwner()));
        }
        Type taken = Type.getMethodType(
                Type.getReturnType(body.getDesc()),
                wanted.subList(captured.size(), wanted.size()).toArray(Type[]::new));
        if (!call.desc.equals(((Type) made.bsmArgs[0]).getDescriptor()) || !fits(call.desc, taken.getDescriptor())) {
            throw AbruptEnd.unfollowed("a lambda that converts its arguments or its answer", site);
        }
        return call(
                site,
                new MethodInsnNode(opcode, body.getOwner(), body.getName(), body.getDesc()),
                Stream.concat(captured.stream(), operands.stream()).toList());
    }

    /** Around a word, a cast between references is one more thing that may throw. */
    private boolean fits(String given, String taken) {
        if (given.equals(taken) || machine.word == null) {
            return given.equals(taken);
        }
        machine.mayThrow();
        return given.replaceAll(REFERENCE, "L").equals(taken.replaceAll(REFERENCE, "L"));
    }

    SymbolicValue dynamic(Site site, InvokeDynamicInsnNode call, List<SymbolicValue> arguments) {
        Type answer = Type.getReturnType(call.desc);
        if (WordField.onlyReads(call) && arguments.stream().anyMatch(this::reachesWord)) {
            return anything(
                    site, new MethodInsnNode(INVOKESTATIC, "java/lang/String", "valueOf", call.desc), arguments);
        }
        if (call.bsm.getOwner().equals("java/lang/invoke/LambdaMetafactory")
                && call.bsm.getName().equals("metafactory")) {
            Instance lambda = new Instance(answer.getInternalName());
            machine.heap.useIfItHasDefaults(lambda.type);
            lambda.lambda = call;
            lambda.elements.addAll(arguments);
            return lambda;
        }
        if (call.bsm.getOwner().equals("java/lang/invoke/StringConcatFactory")
                && arguments.stream().allMatch(this::prints)) {
            return SymbolicHeap.string();
        }
        return anything(site, new MethodInsnNode(INVOKESTATIC, call.bsm.getOwner(), call.name, call.desc), arguments);
    }

    /** Whether turning a value into text runs none of the user's code. */
    private boolean prints(SymbolicValue value) {
        return !(value instanceof Instance object)
                || object.equals(Instance.NULL)
                || object.isAtomic()
                || object.type.equals("java/lang/String")
                || (!object.constantName.isEmpty()
                        && Codebase.isJdk(program.method(object.type, "toString", "()Ljava/lang/String;").owner.name));
    }
}
