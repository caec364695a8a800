package org.poolproof.prover.ownership;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.poolproof.checks.result.Invariant;
import org.poolproof.prover.bytecode.Codebase;
import org.poolproof.prover.bytecode.MethodBody.Site;
import org.poolproof.prover.bytecode.Undecided;
import org.poolproof.prover.ownership.Fact.Lambda;
import org.poolproof.prover.ownership.Fact.Plain;
import org.poolproof.prover.ownership.Fact.Tracked;
import org.poolproof.prover.ownership.World.Kind;

/**
 * How a slot passes from thread to thread. A worker is any object of core with one field of type {@code Thread}, its
 * seat. The thread that makes a worker owns it, and alone may write the seat, until it starts a thread whose body has
 * the worker. So a body can tell by the seat whether it was given a slot.
 */
final class ThreadFacts {
    static final Fact NEW = new Fact.Constant("java/lang/Thread$State", "NEW");
    private static final String THREAD = "Ljava/lang/Thread;";

    private final Ownership analysis;

    ThreadFacts(Ownership analysis) {
        this.analysis = analysis;
    }

    boolean isWorker(String type) {
        if (!type.startsWith(Codebase.CORE)) {
            return false;
        }
        List<FieldNode> seats = analysis.program.type(type).fields.stream()
                .filter(field -> field.desc.equals(THREAD) && (field.access & Opcodes.ACC_STATIC) == 0)
                .toList();
        return seats.size() == 1 && (seats.get(0).access & (Opcodes.ACC_PUBLIC | Opcodes.ACC_PROTECTED)) == 0;
    }

    boolean isSeat(FieldInsnNode field) {
        return field.desc.equals(THREAD) && isWorker(field.owner);
    }

    /** The factory may throw, refuse, give a new thread, or give one that it has started itself. */
    List<Exit> make(Site site, Fact body, World world) {
        if (!(body instanceof Lambda lambda)) {
            throw new Undecided("cannot follow a thread whose body is no lambda at " + site.where());
        }
        String stray = Exit.step(site, "a thread that the pool did not start runs this body, with no slot");
        enter(site, lambda, world, Standing.NOTHING, seat -> Plain.NOT_THIS_THREAD, stray);
        Tracked thread = world.unusedKey();
        return List.of(
                Exit.returning(thread, world.with(thread, Kind.NEW_THREAD, body))
                        .after(site, "Host.newThread returns a new thread"),
                Exit.returning(Plain.NULL, world).after(site, "Host.newThread returns null"),
                Exit.throwing(world).after(site, "Host.newThread throws"),
                Exit.returning(thread, world.with(thread, Kind.STARTED_THREAD, body))
                        .after(site, "Host.newThread returns a thread that it has started"));
    }

    Fact stateOf(Fact thread, World world) {
        if (world.is(thread, Kind.NEW_THREAD)) {
            return NEW;
        }
        return world.is(thread, Kind.STARTED_THREAD) ? Plain.NOT_NEW : Plain.ANY;
    }

    World seat(Site site, Fact worker, Fact thread, World world) {
        if (!world.is(worker, Kind.OWN_WORKER)) {
            analysis.doubt("a worker's thread is set by a thread that does not own that worker", site);
            return world;
        }
        World seated = world.with((Tracked) worker, Kind.OWN_WORKER, thread);
        if (world.is(thread, Kind.STARTED_THREAD)) {
            String step = Exit.step(site, "a thread that its factory started is registered, and runs with no slot");
            enter(site, (Lambda) world.content(thread), seated, Standing.NOTHING, seat -> viewOf(thread, seat), step);
        } else if (thread != Plain.NULL && thread != Plain.THIS_THREAD && !world.is(thread, Kind.NEW_THREAD)) {
            analysis.doubt("cannot tell which thread a worker is given", site);
        }
        return seated;
    }

    /** A start that throws has started nothing. One that returns has handed over the slot and the body's workers. */
    List<Exit> start(Site site, Fact thread, World world) {
        Exit failure = Exit.throwing(world).after(site, "Thread.start throws");
        if (world.is(thread, Kind.STARTED_THREAD) || thread == Plain.NULL) {
            return List.of(failure);
        }
        if (!world.is(thread, Kind.NEW_THREAD)) {
            throw new Undecided("cannot tell which thread is started at " + site.where());
        }
        if (!world.standing().holdsSlot()) {
            return List.of(Exit.breaching(Invariant.COUNT_EXACT, "a thread starts a worker with no slot to give it.")
                    .after(site, "Thread.start, with no slot"));
        }
        Lambda body = (Lambda) world.content(thread);
        String step = Exit.step(site, "a new thread begins, with the slot that Thread.start handed to it");
        enter(site, body, world, Standing.SLOT, seat -> viewOf(thread, seat), step);
        World after = world.with(Standing.NOTHING).with((Tracked) thread, Kind.STARTED_THREAD, body);
        for (Fact captured : body.captured()) {
            if (world.is(captured, Kind.OWN_WORKER)) {
                after = after.with((Tracked) captured, Kind.OTHERS_WORKER, Plain.ANY);
            }
        }
        analysis.met(Ownership.Milestone.HAND_OVER);
        return List.of(Exit.returning(Plain.ANY, after).after(site, "Thread.start hands the slot on"), failure);
    }

    /** What {@code thread} makes of a seat that its starter wrote. */
    private static Fact viewOf(Fact thread, Fact seat) {
        return seat.equals(thread) ? Plain.THIS_THREAD : Plain.NOT_THIS_THREAD;
    }

    /** Has a body analysed as another thread runs it. Only a thread that is given the slot owns the workers. */
    private void enter(Site site, Lambda body, World from, Standing standing, UnaryOperator<Fact> view, String step) {
        World world = World.EMPTY.with(standing);
        Map<Fact, Tracked> workers = new HashMap<>();
        List<Fact> arguments = new ArrayList<>();
        for (Fact captured : body.captured()) {
            if (from.is(captured, Kind.OWN_WORKER)) {
                Tracked worker = workers.getOrDefault(captured, world.unusedKey());
                workers.put(captured, worker);
                Kind kind = standing.holdsSlot() ? Kind.OWN_WORKER : Kind.OTHERS_WORKER;
                world = world.with(worker, kind, view.apply(from.content(captured)));
                arguments.add(worker);
            } else {
                arguments.add(analysis.onAnotherThread(site, captured));
            }
        }
        analysis.addRoot(analysis.bodyOf(site, body), arguments, world, step);
    }
}
