package org.poolproof.prover.ownership;

import static org.poolproof.checks.result.Invariant.COUNT_EXACT;
import static org.poolproof.checks.result.Invariant.KEEPS_CORE;
import static org.poolproof.checks.result.Invariant.TERMINATED_ONCE;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;
import org.poolproof.prover.bytecode.Codebase;
import org.poolproof.prover.bytecode.MethodBody;
import org.poolproof.prover.bytecode.MethodBody.Site;
import org.poolproof.prover.bytecode.Undecided;
import org.poolproof.prover.ownership.Fact.Plain;
import org.poolproof.prover.ownership.Ownership.Milestone;
import org.poolproof.prover.ownership.WordEffects.Result;
import org.poolproof.prover.symbolic.WordField;

/** The rules of ownership: what each call needs of its caller, and how it can end. */
final class CallEffects {
    static final Exit SECOND_SLOT = Exit.breaching(COUNT_EXACT, "a thread reserves a slot while it still holds one.");

    private static final String HOST = Codebase.CORE + "protocol/Host";
    private static final String THREAD = "java/lang/Thread";

    /** The library methods that are trusted not to throw. Every other call out of core may. */
    private static final Set<String> NEVER_THROW = Set.of(
            "java/lang/Object.<init>",
            "java/lang/Math.min",
            "java/lang/Math.max",
            "java/lang/Thread.interrupted",
            "java/util/Arrays.copyOf",
            "java/util/concurrent/locks/ReentrantLock.lock",
            "java/util/concurrent/locks/ReentrantLock.unlock",
            "java/util/concurrent/locks/Condition.signalAll");

    private final Ownership analysis;
    private final WordEffects effects;

    CallEffects(Ownership analysis, WordEffects effects) {
        this.analysis = analysis;
        this.effects = effects;
    }

    boolean mayWrite(MethodInsnNode call) {
        return call.owner.equals(Codebase.ATOMIC_CTL)
                && !call.name.equals("<init>")
                && effects.mayWrite(analysis.program.method(call.owner, call.name, call.desc));
    }

    List<Exit> exitsOf(Site site, MethodInsnNode call, List<Fact> arguments, World world) {
        if (call.owner.equals(Codebase.ATOMIC_CTL)) {
            return onWord(site, call, arguments, world);
        }
        if (call.owner.equals(HOST)) {
            return onHost(site, call, arguments, world);
        }
        if (call.owner.startsWith(Codebase.CORE)) {
            MethodBody target = target(site, call.owner, call.name, call.desc);
            if (target.owner.name.startsWith(Codebase.CORE)) {
                return analysis.enter(target, arguments, world).stream()
                        .map(exit -> exit.steps().isEmpty() ? exit : exit.after(site, "calls " + target.name()))
                        .toList();
            }
        }
        return switch (call.owner + "." + call.name) {
            case THREAD + ".start" -> analysis.threads.start(site, arguments.get(0), world);
            case THREAD + ".currentThread" -> List.of(Exit.returning(Plain.THIS_THREAD, world));
            case THREAD + ".getState" ->
                List.of(Exit.returning(analysis.threads.stateOf(arguments.get(0), world), world));
            default -> outside(site, call, arguments, world);
        };
    }

    /** The one method that a call into core can mean. */
    MethodBody target(Site site, String owner, String name, String descriptor) {
        MethodBody target = analysis.program.method(owner, name, descriptor);
        if (!target.is(Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC | Opcodes.ACC_FINAL)
                && !target.isInitializer()
                && (analysis.program.type(owner).access & Opcodes.ACC_FINAL) == 0) {
            throw new Undecided("cannot follow " + target.name() + ", which may be overridden, at " + site.where());
        }
        return target;
    }

    /** Code outside core may come back in, but only by a root, and so leaves the caller's standing as it was. */
    private List<Exit> outside(Site site, MethodInsnNode call, List<Fact> arguments, World world) {
        for (Fact argument : arguments) {
            analysis.escape(site, argument);
            if (world.is(argument, World.Kind.NEW_THREAD) && !call.owner.equals(THREAD)) {
                analysis.doubt("a thread that is not yet started may escape", site);
            }
        }
        String name = call.owner + "." + call.name;
        boolean keepsFloor = name.equals("java/lang/Math.max") && arguments.contains(Plain.AT_LEAST_CORE);
        Exit normal = Exit.returning(keepsFloor ? Plain.AT_LEAST_CORE : Fact.any(Type.getReturnType(call.desc)), world);
        boolean plainAtomic =
                (call.owner.equals(WordField.ATOMIC_INT) || call.owner.equals("java/util/concurrent/atomic/AtomicLong"))
                        && !call.desc.contains("Operator");
        if (plainAtomic || NEVER_THROW.contains(name)) {
            return List.of(normal);
        }
        return List.of(normal, Exit.throwing(world).after(site, MethodBody.simpleName(name) + " throws"));
    }

    private List<Exit> onHost(Site site, MethodInsnNode call, List<Fact> arguments, World world) {
        Standing standing = world.standing();
        switch (call.name) {
            case "newThread" -> {
                return analysis.threads.make(site, arguments.get(1), world);
            }
            case "run", "take", "poll" -> {
                if (!standing.holdsSlot()) {
                    return List.of(Exit.breaching(COUNT_EXACT, "a thread works for the pool without a slot.")
                            .after(site, "Host." + call.name + ", with no slot"));
                }
                if (analysis.whileRunning && call.name.equals("poll")) {
                    return noted(site, call, arguments, world.with(Standing.SLOT_AFTER_TIMED_WAIT));
                }
            }
            case "terminated" -> {
                if (standing != Standing.HOOK_DUE) {
                    String how = standing == Standing.HOOK_RUN ? "twice." : "without having entered TIDYING.";
                    return List.of(Exit.breaching(TERMINATED_ONCE, "a thread runs the termination hook " + how)
                            .after(site, "calls Host.terminated"));
                }
                analysis.met(Milestone.HOOK);
                return noted(site, call, arguments, world.with(Standing.HOOK_RUN));
            }
            default -> {}
        }
        return outside(site, call, arguments, world);
    }

    private List<Exit> noted(Site site, MethodInsnNode call, List<Fact> arguments, World world) {
        return outside(site, call, arguments, world).stream()
                .map(exit -> exit.after(site, "calls Host." + call.name))
                .toList();
    }

    private List<Exit> onWord(Site site, MethodInsnNode call, List<Fact> arguments, World world) {
        if (call.name.equals("<init>")) {
            return List.of(Exit.returning(Plain.ANY, world));
        }
        if (call.getOpcode() != Opcodes.INVOKESTATIC && arguments.get(0) != Plain.CTL) {
            analysis.doubt("cannot tell that this is the pool's own word", site);
        }
        if (analysis.whileRunning && call.name.equals("get")) {
            return List.of(Exit.returning(Plain.RUNNING_WORD, world));
        }
        MethodBody method = analysis.program.method(call.owner, call.name, call.desc);
        boolean aboveCore = call.name.equals("tryRetire") && arguments.contains(Plain.AT_LEAST_CORE);
        List<Exit> exits = new ArrayList<>();
        for (Result outcome : effects.of(method, world.standing())) {
            Exit exit = apply(outcome, aboveCore, world);
            exits.add(effects.mayWrite(method) ? exit.after(site, describe(method, outcome)) : exit);
        }
        return exits;
    }

    private Exit apply(Result outcome, boolean aboveCore, World world) {
        Standing standing = world.standing();
        Standing next = standing;
        switch (outcome.effect()) {
            case RESERVE -> {
                if (standing != Standing.NOTHING) {
                    return SECOND_SLOT;
                }
                analysis.met(Milestone.RESERVATION);
                next = Standing.SLOT;
            }
            case RELEASE -> {
                if (!standing.holdsSlot()) {
                    return Exit.breaching(COUNT_EXACT, "a thread releases a slot that it does not hold.");
                }
                if (standing == Standing.SLOT_AFTER_TIMED_WAIT) {
                    if (!aboveCore) {
                        return Exit.breaching(
                                KEEPS_CORE,
                                "after a timed wait, a worker can leave with no floor of at least the core size.");
                    }
                    analysis.met(Milestone.RETIREMENT);
                }
                analysis.met(Milestone.RELEASE);
                next = Standing.NOTHING;
            }
            case TIDY -> {
                if (standing != Standing.NOTHING) {
                    return Exit.breaching(TERMINATED_ONCE, "a thread enters TIDYING while it holds a slot.");
                }
                next = Standing.HOOK_DUE;
            }
            case TERMINATE -> {
                if (standing != Standing.HOOK_RUN) {
                    return Exit.breaching(TERMINATED_ONCE, "a thread enters TERMINATED without having run the hook.");
                }
                next = Standing.NOTHING;
            }
            case NONE -> {}
        }
        return outcome.threw() ? Exit.throwing(world.with(next)) : Exit.returning(outcome.answer(), world.with(next));
    }

    private static String describe(MethodBody method, Result outcome) {
        String deed = switch (outcome.effect()) {
            case NONE -> "";
            case RESERVE -> " takes a slot, and";
            case RELEASE -> " releases a slot, and";
            case TIDY -> " enters TIDYING, and";
            case TERMINATE -> " enters TERMINATED, and";
        };
        String answer = "";
        if (outcome.answer() instanceof Fact.Constant constant) {
            answer = " " + constant.name();
        } else if (outcome.answer() instanceof Fact.Int number && method.method.desc.endsWith(")Z")) {
            answer = " " + (number.value() != 0);
        }
        return method.name() + deed + (outcome.threw() ? " throws" : " returns" + answer);
    }
}
