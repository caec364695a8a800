package org.poolproof.prover.symbolic;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.poolproof.prover.bytecode.Codebase;
import org.poolproof.prover.bytecode.MethodBody;
import org.poolproof.prover.bytecode.Undecided;
import org.poolproof.prover.symbolic.Route.Ending;

/** Reads methods into terms, by running every route through them. */
public final class Routes {
    private static final int MAX_ROUTES = 5_000;

    private final Codebase program;
    private final Map<List<Object>, Formula> predicates = new HashMap<>();

    public Routes(Codebase program) {
        this.program = program;
    }

    /** The routes through a static method or a method of {@code AtomicCtl}, for all arguments but null. */
    public List<Route> through(MethodBody code) {
        return all(code.name(), (machine, inputs) -> {
            List<Datum> arguments = new ArrayList<>();
            if (!code.is(Opcodes.ACC_STATIC)) {
                arguments.add(machine.heap.makeAtomicCtl());
            }
            for (Type type : code.parameters()) {
                inputs.add(input(machine, code, type, inputs.size()));
            }
            arguments.addAll(inputs);
            return machine.run(code, arguments);
        });
    }

    /** The routes through the constructor of {@code AtomicCtl}, each answering with the word that it leaves. */
    public List<Route> toInitialWord() {
        return all("the constructor of AtomicCtl", (machine, inputs) -> {
            machine.heap.makeAtomicCtl();
            return machine.heap.initialWord();
        });
    }

    /** When the method of {@code WriteRules} called {@code name} is true of these words. */
    public Formula transition(String name, Term... words) {
        MethodBody rule = program.method(Codebase.SPEC + "WriteRules", name, "(" + "I".repeat(words.length) + ")Z");
        return predicates.computeIfAbsent(List.of(name, List.of(words)), unused -> holds(rule, List.of(words)));
    }

    /** When a boolean method of the specification returns true. Its arguments may come from another route. */
    public Formula holds(MethodBody predicate, List<Datum> arguments) {
        List<Formula> ways = new ArrayList<>();
        for (Route route : all(predicate.name(), (machine, inputs) -> {
            arguments.forEach(argument -> inputs.add(adopt(machine, argument)));
            return machine.run(predicate, inputs);
        })) {
            if (route.ending() != Ending.RETURNED) {
                throw new Undecided("cannot evaluate " + predicate.name() + ": " + route.detail());
            }
            ways.add(route.condition().and(answersTrue(route)));
        }
        return Formula.any(ways);
    }

    public static Formula answersTrue(Route route) {
        return route.answer() instanceof Term answer
                ? answer.equalTo(Term.of(0)).not()
                : Formula.FALSE;
    }

    private static Datum adopt(SymbolicMachine machine, Datum value) {
        if (!(value instanceof Instance object) || object.equals(Instance.NULL)) {
            return value;
        }
        return machine.heap.constants(object.type).stream()
                .filter(constant -> constant.constantName.equals(object.constantName))
                .findAny()
                .orElseThrow(() -> new Undecided("cannot state a contract on a " + MethodBody.simpleName(object.type)));
    }

    private Datum input(SymbolicMachine machine, MethodBody code, Type type, int position) {
        if (type.getSort() == Type.INT || type.getSort() == Type.LONG) {
            return Term.variable(type.getClassName() + position);
        }
        if (type.getSort() == Type.BOOLEAN) {
            return Term.of(machine.trail.choose(2));
        }
        List<Instance> constants =
                type.getSort() == Type.OBJECT ? machine.heap.constants(type.getInternalName()) : List.of();
        if (constants.isEmpty()) {
            throw new Undecided(code.name() + " takes a " + type.getClassName()
                    + ", and only int, long, boolean and enum parameters can be read");
        }
        return constants.get(machine.trail.choose(constants.size()));
    }

    private List<Route> all(String name, BiFunction<SymbolicMachine, List<Datum>, Datum> body) {
        List<Route> routes = new ArrayList<>();
        Decisions trail = new Decisions();
        do {
            if (routes.size() == MAX_ROUTES) {
                throw new Undecided(name + " has more than " + MAX_ROUTES + " paths");
            }
            SymbolicMachine machine = new SymbolicMachine(program, trail);
            List<Datum> inputs = new ArrayList<>();
            Datum answer = Instance.NULL;
            Ending ending = Ending.RETURNED;
            String detail = "";
            try {
                answer = body.apply(machine, inputs);
            } catch (Stop stop) {
                ending = stop.ending;
                detail = stop.detail;
            }
            routes.add(new Route(inputs, trail.condition(), machine.word.accesses, ending, answer, detail));
        } while (trail.advance());
        return routes;
    }
}
