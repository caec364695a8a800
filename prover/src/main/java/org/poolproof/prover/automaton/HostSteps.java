package org.poolproof.prover.automaton;

import java.util.List;
import java.util.Map;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.MethodInsnNode;
import org.poolproof.checks.result.Invariant;
import org.poolproof.prover.automaton.AbstractValue.Constant;
import org.poolproof.prover.automaton.AbstractValue.Lambda;
import org.poolproof.prover.automaton.AbstractValue.NewThread;
import org.poolproof.prover.automaton.AbstractValue.Owned;
import org.poolproof.prover.automaton.AbstractValue.Range;
import org.poolproof.prover.automaton.AbstractValue.Status;
import org.poolproof.prover.automaton.AbstractValue.Token;
import org.poolproof.prover.automaton.Event.Kind;
import org.poolproof.prover.automaton.LocalState.OwnWorker;
import org.poolproof.prover.automaton.Successors.Successor;
import org.poolproof.prover.bytecode.Codebase;
import org.poolproof.prover.bytecode.MethodBody;

/** The contract of the queue, the host and their threads. */
@SuppressWarnings("EnumOrdinal") // An event carries a constant as its ordinal.
final class HostSteps {
    /** The stages of {@code Host.run}: the task is running, and it has queued itself again. */
    static final int RUNNING = 1;

    static final int REQUEUED = 2;

    /** The stage of {@code Host.take} and {@code Host.poll} in which a worker may sleep. */
    static final int WAITING = 3;

    private final CoreShape shape;
    private final List<MethodBody> requeues;

    HostSteps(CoreShape shape) {
        this.shape = shape;
        requeues = shape.entries().stream()
                .filter(code ->
                        code.method.desc.startsWith("(" + CoreShape.RUNNABLE + "L" + CoreShape.RUN_STATE + ";)"))
                .toList();
    }

    /** {@code state} still has the arguments on its stack, and {@code done} has not. */
    void call(MethodInsnNode call, List<AbstractValue> arguments, LocalState state, LocalState done, Successors out) {
        String name = (arguments.get(0) == Token.HOST ? "Host." : "queue.") + call.name;
        AbstractValue first = arguments.size() > 1 ? arguments.get(1) : Token.DEAD;
        switch (name) {
            case "Host.newThread" -> newThread(first, done, out);
            case "Host.take", "Host.poll" -> take(name, state, done, out);
            case "Host.takeReady" -> {
                out.mayThrow(Kind.NOTE, name + " throws", done);
                out.add(done.copy().answer(Token.NULL));
                takeAny(done, out);
            }
            case "Host.takesWithoutWaiting" -> {
                out.mayThrow(Kind.NOTE, name + " throws", done);
                out.add(done.answer(Range.ANY));
            }
            case "Host.run" -> run(first, state, done, out);
            case "Host.terminated" -> {
                if (state.top().stage == 0) {
                    state.top().stage = 1;
                    out.add(Kind.HOOK, "runs the termination hook", state);
                } else {
                    out.mayThrow(Kind.HOOK_THROWS, "Host.terminated throws", done);
                    out.add(done.answer(Token.DEAD));
                }
            }
            case "Host.reportUncaught" -> {
                out.mayThrow(Kind.NOTE, name + " throws", done);
                out.add(done.answer(Token.DEAD));
            }
            case "queue.offer" -> {
                out.mayThrow(Kind.NOTE, name + " throws", done);
                out.add(Kind.NOTE, "the queue refuses the task", done.copy().answer(Range.of(false)));
                out.add(
                        out.event(Kind.OFFER, chosen(first, out), 0, "queues " + nameOf(first)),
                        done.answer(Range.of(true)));
            }
            case "Host.drain" -> drain(state, done, out);
            default -> {
                out.mayThrow(Kind.CONTRACT_BROKEN, name + " throws", done);
                reliable(name, first, done, out);
            }
        }
    }

    private static void reliable(String name, AbstractValue first, LocalState done, Successors out) {
        switch (name) {
            case "queue.isEmpty", "queue.size" -> {
                boolean size = name.endsWith("size");
                out.mayRunOutOfMemory(done);
                out.add(Kind.EMPTY, "finds the queue empty", done.copy().answer(Range.of(!size)));
                out.add(Kind.NOT_EMPTY, "finds a task queued", done.answer(size ? Range.from(1, 0) : Range.of(false)));
            }
            case "queue.remainingCapacity" -> {
                out.mayRunOutOfMemory(done);
                out.add(done.answer(Range.ANY));
            }
            case "Host.takeBack" -> {
                out.add(
                        out.event(Kind.GONE, chosen(first, out), 0, "finds " + nameOf(first) + " gone"),
                        done.copy().answer(Range.of(false)));
                out.add(
                        out.event(Kind.TAKE_BACK, chosen(first, out), 0, "takes " + nameOf(first) + " back"),
                        done.answer(Range.of(true)));
            }
            case "Host.wakeSubmitters" ->
                out.add(Kind.WAKE_SUBMITTERS, "wakes the submitters", done.answer(Token.DEAD));
            default -> throw out.unfollowed(name + ", which the contract does not have,");
        }
    }

    /** It may take the tasks one at a time, and ends at a moment when it has them all. */
    private static void drain(LocalState state, LocalState done, Successors out) {
        if (state.top().stage == 0) {
            state.top().stage = 1;
            out.add(Kind.DRAIN_BEGINS, "begins to drain the queue", state);
            return;
        }
        out.mayThrow(Kind.CONTRACT_BROKEN, "Host.drain throws", done);
        for (Token task : List.of(Token.TASK, Token.CHOSEN_TASK)) {
            out.add(out.event(Kind.TAKE_BACK, chosen(task, out), 0, "drains " + nameOf(task)), state.copy());
        }
        out.add(
                Kind.DRAIN,
                "drains the queue",
                done.replace(fact -> fact == Token.DRAINED ? Token.SOME : fact).answer(Token.DRAINED));
    }

    private static int chosen(AbstractValue task, Successors out) {
        if (task != Token.TASK && task != Token.CHOSEN_TASK) {
            throw out.unfollowed("a task that was neither submitted nor taken");
        }
        return task == Token.CHOSEN_TASK ? Event.CHOSEN : Event.OTHER;
    }

    private static String nameOf(AbstractValue task) {
        return task == Token.CHOSEN_TASK ? "the chosen task" : "a task";
    }

    /** Whether the calling thread is the chosen worker's; or -1 if it is no worker's. */
    static int self(LocalState state) {
        return state.self()
                .map(worker -> worker.chosen() ? Event.CHOSEN : Event.OTHER)
                .orElse(-1);
    }

    private static void take(String name, LocalState state, LocalState done, Successors out) {
        if (state.top().stage == 0) {
            state.top().stage = WAITING;
            if (LimitSteps.mayWait(name.endsWith("poll"), state, out)) {
                out.add(out.event(Kind.WAIT, 0, self(state), "calls " + name), state);
            }
            return;
        }
        out.mayThrow(Kind.WAIT_FAILS, name + " throws", done);
        out.add(
                out.event(Kind.WAIT_INTERRUPTED, 0, self(state), name + " is interrupted"),
                Successors.throwing(done.copy(), Token.INTERRUPTED_EXCEPTION));
        if (name.endsWith("poll")) {
            out.add(Kind.TIME_OUT, name + " times out", done.copy().answer(Token.NULL));
        }
        takeAny(done, out);
    }

    private static void takeAny(LocalState done, Successors out) {
        for (Token task : List.of(Token.TASK, Token.CHOSEN_TASK)) {
            out.add(
                    out.event(Kind.TAKE, chosen(task, out), 0, "takes " + nameOf(task)),
                    done.copy().answer(task));
        }
    }

    private void run(AbstractValue task, LocalState state, LocalState done, Successors out) {
        if (state.top().stage == 0) {
            Event begins = out.event(Kind.RUN, chosen(task, out), self(state), "runs " + nameOf(task));
            state.top().stage = RUNNING;
            state.seenWithin = 0;
            state.pop();
            state.top().stack.add(Token.TASK);
            out.add(begins, state);
            return;
        }
        out.mayThrow(Kind.RUN_ENDS, "the task throws", done);
        out.add(Kind.RUN_ENDS, "the task returns", done.answer(Token.DEAD));
        for (MethodBody requeue : state.top().stage == RUNNING ? requeues : List.<MethodBody>of()) {
            for (Token again : List.of(Token.TASK, Token.CHOSEN_TASK)) {
                out.add(
                        out.event(
                                Kind.BEGIN,
                                Event.Entry.REQUEUE.ordinal(),
                                chosen(again, out),
                                "calls " + requeue.name() + " for " + nameOf(again)),
                        state.copy()
                                .enter(
                                        requeue,
                                        List.of(Token.SOME, again, new Constant(CoreShape.RUN_STATE, "SHUTDOWN"))));
            }
        }
    }

    private void newThread(AbstractValue body, LocalState done, Successors out) {
        if (!(body instanceof Lambda lambda)) {
            throw out.unfollowed("a thread whose body is no lambda");
        }
        done.replace(fact -> fact instanceof NewThread thread && thread.status() == Status.UNSTARTED
                ? new NewThread(thread.body(), Status.SPENT)
                : fact);
        out.mayThrow(Kind.NO_THREAD, "Host.newThread throws", done);
        out.add(Kind.NO_THREAD, "Host.newThread returns null", done.copy().answer(Token.NULL));
        LocalState stranger = begin(lambda, new LocalState(), out)
                .replace(fact -> fact instanceof Owned ? Token.STRANGERS : fact == Token.SELF ? Token.ANY : fact);
        out.all.add(new Successor(
                out.event(Kind.NO_THREAD, 0, 0, "Host.newThread returns a thread that it has started"),
                done.copy().answer(new NewThread(lambda, Status.PRESTARTED)),
                FieldSteps.unlocked(stranger)));
        out.add(done.answer(new NewThread(lambda, Status.UNSTARTED)));
    }

    private LocalState begin(Lambda lambda, LocalState state, Successors out) {
        Handle body = lambda.body();
        if (!body.getOwner().startsWith(Codebase.CORE) || body.getTag() == Opcodes.H_NEWINVOKESPECIAL) {
            throw out.unfollowed("a thread whose body is outside core");
        }
        return state.enter(shape.program.method(body.getOwner(), body.getName(), body.getDesc()), lambda.captured());
    }

    /** Hands the new thread a slot, and the workers that its body has captured. */
    void start(NewThread thread, LocalState done, Successors out) {
        LocalState spent =
                done.copy().replace(fact -> fact.equals(thread) ? new NewThread(thread.body(), Status.SPENT) : fact);
        if (thread.status() == Status.SPENT) {
            throw out.unfollowed("a second start of a thread");
        }
        out.mayThrow(Kind.NO_THREAD, "Thread.start throws", spent);
        if (thread.status() == Status.PRESTARTED) {
            return;
        }
        List<AbstractValue> given = thread.body().captured();
        LocalState started = begin(thread.body(), new LocalState(), out);
        for (int place = 0; place < done.workers.size(); place++) {
            boolean goes = given.contains(new Owned(place));
            OwnWorker worker = done.workers.get(place);
            if (goes && worker.thread() != Event.NOBODY && !worker.fields().containsValue(thread)) {
                out.breach(Invariant.COUNT_EXACT, "a thread is started for a worker that is registered to another.");
                return;
            }
            OwnWorker none = new OwnWorker(false, Map.of());
            started.workers.add(goes ? worker : none);
            spent.workers.set(place, goes ? none : spent.workers.get(place));
        }
        FieldSteps.unlocked(started.replace(fact -> fact == Token.SELF ? Token.ANY : fact)
                .replace(fact -> fact.equals(thread) ? Token.SELF : fact));
        spent.replace(fact -> given.contains(fact) && fact instanceof Owned ? Token.FOREIGN : fact);
        boolean task = given.contains(Token.CHOSEN_TASK)
                || started.workers.stream().anyMatch(worker -> worker.fields().containsValue(Token.CHOSEN_TASK));
        boolean worker = started.workers.stream().anyMatch(OwnWorker::chosen);
        out.all.add(new Successor(
                out.event(
                        Kind.START,
                        task ? Event.CHOSEN : Event.OTHER,
                        worker ? Event.CHOSEN : Event.OTHER,
                        "starts a thread, and hands it the slot"),
                spent.answer(Token.DEAD),
                started));
    }
}
