package org.poolproof.prover.ownership;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.poolproof.checks.result.Invariant;
import org.poolproof.prover.bytecode.Codebase;
import org.poolproof.prover.bytecode.MethodBody;
import org.poolproof.prover.bytecode.MethodBody.Site;
import org.poolproof.prover.bytecode.Undecided;
import org.poolproof.prover.ownership.Fact.Plain;
import org.poolproof.prover.word.Obligations;

/**
 * Proves that the protocol accounts for its slots, and for the right to run the termination hook, on every path.
 *
 * <p>It starts from each way into core: a public method or an escaped lambda, which begins with nothing, and the body
 * of a started thread, which begins with a slot. Each must end with nothing. Every other method gets a summary of its
 * exits, inferred from its bytecode for the facts that it is called with.
 */
public final class Ownership {
    /** What a protocol must do on some path, or the proof would be about nothing. */
    enum Milestone {
        RESERVATION("reserves a slot"),
        HAND_OVER("starts a worker"),
        RELEASE("releases a slot"),
        HOOK("runs the termination hook"),
        RETIREMENT("retires a worker after a timed wait");

        private final String deed;

        Milestone(String deed) {
            this.deed = deed;
        }
    }

    private record Context(MethodBody code, List<Fact> arguments, World world) {}

    private record Root(Context context, String step) {}

    /** A second slot is often just the echo of another breach, which kept a nested call from being slot-neutral. */
    private static final Comparator<Exit> CLEAREST = Comparator.<Exit, Boolean>comparing(
                    exit -> exit.withoutSteps().equals(CallEffects.SECOND_SLOT))
            .thenComparingInt(exit -> exit.steps().size());

    public final Codebase program;
    final ThreadFacts threads = new ThreadFacts(this);

    /** Whether to assume that the pool is RUNNING with core time-out off, and to hold it to {@code keeps-core}. */
    final boolean whileRunning;

    private final WordEffects effects;
    private final CallEffects calls;
    private final Queue<Root> roots = new ArrayDeque<>();
    private final Set<Context> entered = new HashSet<>();
    private final Map<Context, List<Exit>> summaries = new HashMap<>();
    private final Set<MethodBody> underWay = new HashSet<>();
    private final Set<Site> reached = new HashSet<>();
    private final Set<Milestone> milestones = EnumSet.noneOf(Milestone.class);
    private final Map<Invariant, Exit> breaches = new EnumMap<>(Invariant.class);
    private @Nullable String doubt;

    public Ownership(Codebase program, WordEffects effects, boolean whileRunning) {
        this.program = program;
        this.effects = effects;
        this.whileRunning = whileRunning;
        calls = new CallEffects(this, effects);
    }

    public Obligations prove() {
        for (MethodBody code : protocol()) {
            if ((code.is(Opcodes.ACC_PUBLIC | Opcodes.ACC_PROTECTED) || code.method.name.equals("<clinit>"))
                    && !code.is(Opcodes.ACC_ABSTRACT)) {
                addRoot(code, List.of(), World.EMPTY, Exit.step(new Site(code, 1), code.name() + " is called"));
            }
        }
        Obligations obligations = Obligations.NOTHING;
        for (Root root; (root = roots.poll()) != null; ) {
            Root current = root;
            obligations = obligations.and(Obligations.attempt(() -> follow(current)));
        }
        for (Exit exit : breaches.values()) {
            obligations = obligations.and(refutation(exit));
        }
        if (doubt != null) {
            obligations = obligations.and(Obligations.undecided(doubt));
        }
        return obligations.and(Obligations.attempt(this::checkNotVacuous));
    }

    private List<MethodBody> protocol() {
        return program.core().stream()
                .filter(code -> !code.owner.name.equals(Codebase.ATOMIC_CTL))
                .toList();
    }

    private Obligations follow(Root root) {
        MethodBody code = root.context().code();
        for (Exit exit : summary(root.context())) {
            escape(new Site(code, 1), exit.answer());
            Exit judged = (exit.breach() == null ? judgeEnd(code, exit) : exit).after(List.of(root.step()));
            Exit.Breach breach = judged.breach();
            if (breach != null) {
                breaches.merge(breach.invariant(), judged, BinaryOperator.minBy(CLEAREST));
            }
        }
        return Obligations.proved(1);
    }

    private static Exit judgeEnd(MethodBody root, Exit exit) {
        Standing standing = exit.world().standing();
        if (standing == Standing.NOTHING) {
            return exit;
        }
        Exit breach = standing.holdsSlot()
                ? Exit.breaching(Invariant.COUNT_EXACT, "a slot is neither released nor handed to a worker.")
                : Exit.breaching(
                        Invariant.TERMINATED_ONCE, "a thread enters TIDYING, and does not see termination through.");
        String end = root.name() + (exit.threw() ? " ends by that exception" : " returns");
        return breach.after(
                        new Site(root, root.method.instructions.size() - 1),
                        end + (standing.holdsSlot() ? ", still holding the slot" : ""))
                .after(exit.steps());
    }

    private static Obligations refutation(Exit exit) {
        Exit.Breach breach = Objects.requireNonNull(exit.breach());
        return Obligations.refuted(
                breach.invariant().label(),
                breach.sentence(),
                String.join("\n", exit.steps())
                        + "\nThis is a path through the bytecode, and was not run. Branches on sizes and on the queue go either way.");
    }

    private Obligations checkNotVacuous() {
        Set<Milestone> expected =
                whileRunning ? EnumSet.of(Milestone.RETIREMENT) : EnumSet.range(Milestone.RESERVATION, Milestone.HOOK);
        for (Milestone milestone : expected) {
            if (!milestones.contains(milestone)) {
                return Obligations.undecided("no path " + milestone.deed + ", so the proof would hold vacuously");
            }
        }
        int words = 0;
        for (MethodBody code : protocol()) {
            for (Site site : code.sites()) {
                if (site.instruction() instanceof TypeInsnNode made
                        && made.getOpcode() == Opcodes.NEW
                        && made.desc.equals(Codebase.ATOMIC_CTL)
                        && (++words > 1 || !code.method.name.equals("<init>"))) {
                    return Obligations.undecided("a pool may get a second word at " + site.where());
                }
                if (!whileRunning
                        && !reached.contains(site)
                        && site.instruction() instanceof MethodInsnNode call
                        && calls.mayWrite(call)) {
                    return Obligations.undecided("no path reaches the call of " + call.name + " at " + site.where());
                }
            }
        }
        return Obligations.proved(whileRunning ? 0 : effects.obligations());
    }

    /** Adds a way in. Parameters beyond {@code known} may have any value. */
    void addRoot(MethodBody code, List<Fact> known, World world, String step) {
        List<Fact> arguments = new ArrayList<>();
        if (!code.is(Opcodes.ACC_STATIC)) {
            arguments.add(Plain.SOMETHING);
        }
        code.parameters().forEach(type -> arguments.add(Fact.any(type)));
        for (int position = 0; position < known.size(); position++) {
            arguments.set(position, known.get(position));
        }
        Context context = new Context(code, arguments, world);
        if (entered.add(context)) {
            roots.add(new Root(context, step));
        }
    }

    List<Exit> call(Site site, MethodInsnNode call, List<Fact> arguments, World world) {
        reached.add(site);
        return calls.exitsOf(site, call, arguments, world);
    }

    /**
     * The exits of a method of core. One that needs no slot and leaves none is slot-neutral: it runs as an activation
     * of its own, whatever its caller holds. That is how a worker can reserve a slot for a further worker.
     */
    List<Exit> enter(MethodBody code, List<Fact> arguments, World world) {
        if (world.standing().holdsSlot()) {
            List<Exit> alone = summary(new Context(code, arguments, world.with(Standing.NOTHING)));
            if (alone.stream()
                    .allMatch(exit -> exit.breach() == null && exit.world().standing() == Standing.NOTHING)) {
                return alone.stream()
                        .map(exit -> exit.in(exit.world().with(world.standing())))
                        .toList();
            }
        }
        return summary(new Context(code, arguments, world));
    }

    private List<Exit> summary(Context context) {
        List<Exit> exits = summaries.get(context);
        if (exits == null) {
            if (!underWay.add(context.code())) {
                throw new Undecided(
                        "cannot follow the recursion through " + context.code().name());
            }
            try {
                exits = Activation.exitsOf(this, context.code(), context.arguments(), context.world());
            } finally {
                underWay.remove(context.code());
            }
            summaries.put(context, exits);
        }
        return exits;
    }

    /** Notes that a value goes where the analysis does not follow it. */
    void escape(Site site, Fact value) {
        if (value == Plain.CTL) {
            doubt("the pool's AtomicCtl may escape", site);
        } else if (value instanceof Fact.Lambda lambda) {
            List<Fact> captured = lambda.captured().stream()
                    .map(fact -> onAnotherThread(site, fact))
                    .toList();
            addRoot(bodyOf(site, lambda), captured, World.EMPTY, Exit.step(site, "a lambda made here is called"));
        }
    }

    /** What is left of a fact for a thread that knows nothing of this one. */
    Fact onAnotherThread(Site site, Fact fact) {
        if (fact instanceof Fact.Lambda) {
            escape(site, fact);
        }
        return fact == Plain.CTL || fact == Plain.ANY_WIDE || fact instanceof Fact.Constant ? fact : Plain.ANY;
    }

    MethodBody bodyOf(Site site, Fact.Lambda lambda) {
        Handle body = lambda.body();
        if (!body.getOwner().startsWith(Codebase.CORE) || body.getTag() == Opcodes.H_NEWINVOKESPECIAL) {
            throw new Undecided("cannot follow the reference to " + body.getName() + " at " + site.where());
        }
        return calls.target(site, body.getOwner(), body.getName(), body.getDesc());
    }

    /** Rules out a pass, but lets the search for a breach go on. */
    void doubt(String what, Site site) {
        if (doubt == null) {
            doubt = what + " at " + site.where();
        }
    }

    void met(Milestone milestone) {
        milestones.add(milestone);
    }
}
