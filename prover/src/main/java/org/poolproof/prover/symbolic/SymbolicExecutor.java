package org.poolproof.prover.symbolic;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.poolproof.prover.bytecode.Codebase;
import org.poolproof.prover.bytecode.MethodBody;
import org.poolproof.prover.bytecode.MethodBody.Site;
import org.poolproof.prover.obligation.Inconclusive;
import org.poolproof.prover.symbolic.SymbolicPath.Ending;
import org.poolproof.prover.symbolic.SymbolicPath.Mark;

/** Reads methods into terms, by running every path through them. */
public final class SymbolicExecutor {
    private static final int MAX_PATHS = 5_000;

    /** Past this, the loops around a word are widened at once. */
    private static final int MAX_EXACT_PATHS = 400;

    private static final Map<Integer, Integer> NARROWINGS =
            Map.of(Type.BYTE, Opcodes.I2B, Type.SHORT, Opcodes.I2S, Type.CHAR, Opcodes.I2C);

    private final Codebase program;
    private final Runnable checkTime;
    private final Map<List<Object>, Formula> predicates = new HashMap<>();

    /** {@code checkTime} throws an {@link Inconclusive} once the time is up. */
    public SymbolicExecutor(Codebase program, Runnable checkTime) {
        this.program = program;
        this.checkTime = checkTime;
    }

    /** The paths through a static method, for all arguments but null. */
    public List<SymbolicPath> through(MethodBody law) {
        return all(law.name(), null, machine -> {
            takeInputs(machine, law, machine.inputs);
            machine.heap.use(law.owner.name);
            return machine.run(law, machine.inputs);
        });
    }

    /** The paths through a method of a word's owner, which any of its constructors may have made. */
    public List<SymbolicPath> through(MethodBody code, WordField field) {
        return all(code.name(), field, machine -> {
            SharedWord word = Objects.requireNonNull(machine.word);
            List<SymbolicValue> arguments = new ArrayList<>();
            try {
                make(machine, word);
                machine.heap.use(code.owner.name);
            } catch (AbruptEnd stop) {
                throw stop.ending == Ending.THREW ? new AbruptEnd(Ending.EXCLUDED, "") : stop;
            }
            if (!code.is(Opcodes.ACC_STATIC)) {
                boolean isOwn = program.isSubtype(field.type(), code.owner.name);
                if (code.isInitializer()) {
                    arguments.add(isOwn ? new Instance(code.owner.name) : word.make(code.owner.name));
                } else {
                    arguments.add(
                            !isOwn ? Instance.unknown() : field.isStatic() ? new Instance(field.type()) : word.owner);
                }
            }
            takeInputs(machine, code, machine.inputs);
            arguments.addAll(machine.inputs);
            Site end = new Site(code, code.method.instructions.size() - 1);
            try {
                SymbolicValue answer = machine.run(code, arguments);
                machine.heap.escape(end, answer);
                return answer;
            } catch (AbruptEnd stop) {
                machine.heap.escape(end, stop.exception);
                throw stop;
            }
        });
    }

    /** The paths through the constructors, each answering with the word that it leaves. */
    public List<SymbolicPath> toFirstWord(WordField field) {
        return all(
                "the constructor of " + MethodBody.simpleName(field.type()),
                field,
                machine -> make(machine, Objects.requireNonNull(machine.word)));
    }

    private Term make(SymbolicMachine machine, SharedWord word) {
        String type = word.field.type();
        machine.heap.use(type);
        if (!word.field.isStatic()) {
            List<MethodBody> makers = program.methods(type).stream()
                    .filter(MethodBody::isConstructor)
                    .flatMap(this::makersThrough)
                    .distinct()
                    .toList();
            MethodBody maker = makers.get(machine.branches.choose(makers.size()));
            List<SymbolicValue> inputs = new ArrayList<>();
            machine.making = new SymbolicPath.Making(maker, inputs);
            takeInputs(machine, maker, inputs);
            word.inFactory = !maker.isInitializer();
            word.owner = word.inFactory ? Instance.NULL : new Instance(type);
            List<SymbolicValue> arguments = new ArrayList<>(word.inFactory ? List.of() : List.of(word.owner));
            arguments.addAll(inputs);
            try {
                machine.run(maker, arguments);
            } catch (AbruptEnd stop) {
                // An object that has been given away is in use even if its constructor then throws.
                if (stop.ending != Ending.THREW || !word.owner.escaped || !word.exists()) {
                    throw stop;
                }
            }
            if (word.inFactory) {
                throw new AbruptEnd(Ending.EXCLUDED, "");
            }
        }
        machine.marks.remove(Mark.LOCKS);
        return word.share();
    }

    /** A constructor; or, if it is private and only factories and {@code this(...)} call it, those factories. */
    private Stream<MethodBody> makersThrough(MethodBody constructor) {
        String type = constructor.owner.name;
        List<MethodBody> callers = program.nestOf(constructor.owner).stream()
                .filter(code -> code.calls(constructor) || code.refersTo(constructor))
                .toList();
        Predicate<AbstractInsnNode> makes =
                at -> at instanceof TypeInsnNode made && made.getOpcode() == Opcodes.NEW && made.desc.equals(type);
        Predicate<MethodBody> isFactory = code -> code.is(Opcodes.ACC_STATIC)
                && !code.is(Opcodes.ACC_PRIVATE)
                && code.method.desc.endsWith(")L" + type + ";");
        boolean followed = callers.stream()
                .allMatch(code -> code.owner.equals(constructor.owner)
                        && !code.refersTo(constructor)
                        && (code.isConstructor() ? !code.has(makes) : isFactory.test(code)));
        return constructor.is(Opcodes.ACC_PRIVATE) && !callers.isEmpty() && followed
                ? callers.stream().filter(code -> !code.isConstructor())
                : Stream.of(constructor);
    }

    /** When a boolean method of a specification returns true. Its arguments may come from another path. */
    public Formula holds(MethodBody predicate, List<? extends SymbolicValue> arguments) {
        return predicates.computeIfAbsent(List.of(predicate, List.copyOf(arguments)), unused -> {
            List<Formula> ways = new ArrayList<>();
            for (SymbolicPath path : all(predicate.name(), null, machine -> {
                arguments.forEach(argument -> machine.inputs.add(adopt(machine, argument)));
                machine.heap.use(predicate.owner.name);
                return machine.run(predicate, machine.inputs);
            })) {
                if (!path.isComplete()) {
                    throw new Inconclusive("cannot evaluate " + predicate.name() + ": " + path.detail());
                }
                if (!path.marks().contains(Mark.ASSERTIONS_OFF)) {
                    ways.add(path.condition().and(answersTrue(path)));
                }
            }
            return Formula.any(ways);
        });
    }

    public static Formula answersTrue(SymbolicPath path) {
        return path.answer() instanceof Term answer ? answer.equalTo(Term.of(0)).not() : Formula.FALSE;
    }

    private static SymbolicValue adopt(SymbolicMachine machine, SymbolicValue value) {
        if (!(value instanceof Instance object) || object.equals(Instance.NULL)) {
            return value;
        }
        return machine.heap.constants(object.type).stream()
                .filter(constant -> constant.constantName.equals(object.constantName))
                .findAny()
                .orElseThrow(
                        () -> new Inconclusive("cannot state a contract on a " + MethodBody.simpleName(object.type)));
    }

    private void takeInputs(SymbolicMachine machine, MethodBody code, List<SymbolicValue> inputs) {
        code.parameters().forEach(type -> inputs.add(input(machine, code, type)));
    }

    private SymbolicValue input(SymbolicMachine machine, MethodBody code, Type type) {
        int sort = type.getSort();
        if (sort == Type.BOOLEAN) {
            return Term.of(machine.branches.choose(2));
        }
        if (sort <= Type.INT || sort == Type.LONG) {
            Term value = Term.variable((sort == Type.LONG ? "long" : "int") + machine.variables++);
            Term narrowed = value.apply(NARROWINGS.getOrDefault(sort, Opcodes.NOP));
            if (narrowed != null) {
                machine.branches.restrict(value.equalTo(narrowed));
            }
            return value;
        }
        List<Instance> constants = sort == Type.OBJECT ? machine.heap.constants(type.getInternalName()) : List.of();
        if (!constants.isEmpty()) {
            int choice = machine.branches.choose(constants.size() + (machine.word == null ? 0 : 1));
            return choice < constants.size() ? constants.get(choice) : Instance.NULL;
        }
        if (machine.word == null) {
            throw new Inconclusive(code.name() + " takes a " + type.getClassName()
                    + ", and only whole numbers, booleans and enums can be read");
        }
        return sort < Type.ARRAY ? machine.unknown(new Site(code, 0), "floating point", type) : Instance.unknown();
    }

    private List<SymbolicPath> all(
            String name, @Nullable WordField field, Function<SymbolicMachine, SymbolicValue> body) {
        List<SymbolicPath> paths = new ArrayList<>();
        PathCondition branches = new PathCondition();
        boolean widensAtOnce = false;
        do {
            checkTime.run();
            if (paths.size() == MAX_PATHS) {
                throw new Inconclusive(name + " has more than " + MAX_PATHS + " paths");
            }
            if (paths.size() == MAX_EXACT_PATHS && field != null && !widensAtOnce) {
                paths.clear();
                branches = new PathCondition();
                widensAtOnce = true;
            }
            paths.add(new SymbolicMachine(program, branches, field, widensAtOnce).follow(body));
        } while (branches.advance());
        return paths;
    }
}
