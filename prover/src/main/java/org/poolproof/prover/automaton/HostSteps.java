package org.poolproof.prover.automaton;

import java.util.List;
import java.util.Map;
import java.util.Set;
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

    /** Of the calls that are one step, those that the contract lets throw. */
    private static final Set<String> MAY_THROW =
            Set.of("Host.takeReady", "Host.takesWithoutWaiting", "Host.reportUncaught", "queue.offer");

    private static final List<AbstractValue> TASKS = List.of(Token.TASK, Token.CHOSEN_TASK);

    private final CoreShape shape;
    private final List<MethodBody> requeues;

    HostSteps(CoreShape shape) {
        this.shape = shape;
        requeues = shape.entries.stream()
                .filter(code ->
                        code.method.desc.startsWith("(" + CoreShape.RUNNABLE + "L" + CoreShape.RUN_STATE + ";)"))
                .toList();
    }

    void call(MethodInsnNode call, List<AbstractValue> arguments, Successors out) {
        String name = (arguments.get(0) == Token.HOST ? "Host." : "queue.") + call.name;
        AbstractValue first = arguments.size() > 1 ? arguments.get(1) : Token.DEAD;
        switch (name) {
            case "Host.newThread" -> newThread(first, out);
            case "Host.take", "Host.poll" -> take(name, out);
            case "Host.run" -> run(first, out);
            case "Host.drain" -> drain(out);
            case "Host.terminated" -> {
                if (out.state.top().stage == 0) {
                    out.add(Kind.HOOK, "runs the termination hook", out.atStage(1));
                } else {
                    out.mayThrow(Kind.HOOK_THROWS, "Host.terminated throws");
                    out.answer(Token.DEAD);
                }
            }
            default -> {
                out.mayThrow(MAY_THROW.contains(name) ? Kind.NOTE : Kind.CONTRACT_BROKEN, name + " throws");
                inOneStep(name, first, out);
            }
        }
    }

    private static void inOneStep(String name, AbstractValue task, Successors out) {
        switch (name) {
            case "Host.takeReady" -> {
                out.answer(Token.NULL);
                takeAny(out);
            }
            case "Host.takesWithoutWaiting" -> out.answer(Range.ANY);
            case "Host.reportUncaught" -> out.answer(Token.DEAD);
            case "queue.offer" -> {
                out.answer(Range.of(false), Kind.NOTE, "the queue refuses the task");
                out.answer(Range.of(true), Kind.OFFER, chosen(task, out), 0, "queues " + nameOf(task));
            }
            case "queue.isEmpty", "queue.size" -> {
                boolean size = name.endsWith("size");
                out.mayRunOutOfMemory();
                out.answer(Range.of(!size), Kind.EMPTY, "finds the queue empty");
                out.answer(size ? Range.from(1, 0) : Range.of(false), Kind.NOT_EMPTY, "finds a task queued");
            }
            case "queue.remainingCapacity" -> {
                out.mayRunOutOfMemory();
                out.answer(Range.ANY);
            }
            case "Host.takeBack" -> {
                out.answer(Range.of(false), Kind.GONE, chosen(task, out), 0, "finds " + nameOf(task) + " gone");
                out.answer(Range.of(true), Kind.TAKE_BACK, chosen(task, out), 0, "takes " + nameOf(task) + " back");
            }
            case "Host.wakeSubmitters" -> out.answer(Token.DEAD, Kind.WAKE_SUBMITTERS, "wakes the submitters");
            default -> throw out.unfollowed(name + ", which the contract does not have,");
        }
    }

    /** It may take the tasks one at a time, and ends at a moment when it has them all. */
    private static void drain(Successors out) {
        if (out.state.top().stage == 0) {
            out.add(Kind.DRAIN_BEGINS, "begins to drain the queue", out.atStage(1));
            return;
        }
        out.mayThrow(Kind.CONTRACT_BROKEN, "Host.drain throws");
        TASKS.forEach(task -> out.add(Kind.TAKE_BACK, chosen(task, out), 0, "drains " + nameOf(task), out.atStage(1)));
        out.state.replace(Token.DRAINED, Token.SOME);
        out.answer(Token.DRAINED, Kind.DRAIN, "drains the queue");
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

    private static void take(String name, Successors out) {
        int self = out.state.self();
        if (out.state.top().stage == 0) {
            if (LimitSteps.mayWait(name.endsWith("poll"), out)) {
                out.add(Kind.WAIT, 0, self, "calls " + name, out.atStage(WAITING));
            }
            return;
        }
        out.mayThrow(Kind.WAIT_FAILS, name + " throws");
        out.add(
                Kind.WAIT_INTERRUPTED,
                0,
                self,
                name + " is interrupted",
                out.state.copy().raise(Token.INTERRUPTED_EXCEPTION));
        if (name.endsWith("poll")) {
            out.answer(Token.NULL, Kind.TIME_OUT, name + " times out");
        }
        takeAny(out);
    }

    private static void takeAny(Successors out) {
        TASKS.forEach(task -> out.answer(task, Kind.TAKE, chosen(task, out), 0, "takes " + nameOf(task)));
    }

    private void run(AbstractValue task, Successors out) {
        if (out.state.top().stage == 0) {
            LocalState running = out.atStage(RUNNING);
            running.seenWithin = 0;
            running.pop();
            running.top().stack.add(Token.TASK);
            out.add(Kind.RUN, chosen(task, out), out.state.self(), "runs " + nameOf(task), running);
            return;
        }
        out.mayThrow(Kind.RUN_ENDS, "the task throws");
        out.answer(Token.DEAD, Kind.RUN_ENDS, "the task returns");
        for (MethodBody requeue : out.state.top().stage == RUNNING ? requeues : List.<MethodBody>of()) {
            for (AbstractValue again : TASKS) {
                String text = "calls " + requeue.name() + " for " + nameOf(again);
                LocalState next = out.atStage(RUNNING)
                        .enter(requeue, List.of(Token.SOME, again, new Constant(CoreShape.RUN_STATE, "SHUTDOWN")));
                out.add(Kind.BEGIN, Event.Entry.REQUEUE.ordinal(), chosen(again, out), text, next);
            }
        }
    }

    private void newThread(AbstractValue body, Successors out) {
        if (!(body instanceof Lambda lambda)) {
            throw out.unfollowed("a thread whose body is no lambda");
        }
        out.state.replace(fact -> fact instanceof NewThread thread && thread.status() == Status.UNSTARTED
                ? new NewThread(thread.body(), Status.SPENT)
                : fact);
        out.mayThrow(Kind.NO_THREAD, "Host.newThread throws");
        out.answer(Token.NULL, Kind.NO_THREAD, "Host.newThread returns null");
        LocalState stranger = begin(lambda, out)
                .replace(fact -> fact instanceof Owned ? Token.STRANGERS : fact == Token.SELF ? Token.ANY : fact);
        out.all.add(new Successor(
                new Event(
                        Kind.NO_THREAD, 0, 0, "Host.newThread returns a thread that it has started", out.site.where()),
                out.state.copy().answer(new NewThread(lambda, Status.PRESTARTED)),
                FieldSteps.unlocked(stranger)));
        out.answer(new NewThread(lambda, Status.UNSTARTED));
    }

    private LocalState begin(Lambda lambda, Successors out) {
        Handle body = lambda.body();
        if (!body.getOwner().startsWith(Codebase.CORE) || body.getTag() == Opcodes.H_NEWINVOKESPECIAL) {
            throw out.unfollowed("a thread whose body is outside core");
        }
        MethodBody code = shape.program.method(body.getOwner(), body.getName(), body.getDesc());
        return new LocalState().enter(code, lambda.captured());
    }

    /** Hands the new thread a slot, and the workers that its body has captured. */
    void start(NewThread thread, Successors out) {
        if (thread.status() == Status.SPENT) {
            throw out.unfollowed("a second start of a thread");
        }
        List<OwnWorker> owned = List.copyOf(out.state.workers);
        LocalState spent = out.state.replace(thread, new NewThread(thread.body(), Status.SPENT));
        out.mayThrow(Kind.NO_THREAD, "Thread.start throws");
        if (thread.status() == Status.PRESTARTED) {
            return;
        }
        List<AbstractValue> given = thread.body().captured();
        LocalState started = begin(thread.body(), out);
        for (int place = 0; place < owned.size(); place++) {
            boolean goes = given.contains(new Owned(place));
            OwnWorker worker = owned.get(place);
            if (goes && worker.thread() != Event.NOBODY && !worker.fields().containsValue(thread)) {
                out.breach(Invariant.COUNT_EXACT, "a thread is started for a worker that is registered to another.");
                return;
            }
            OwnWorker none = new OwnWorker(false, Map.of());
            started.workers.add(goes ? worker : none);
            spent.workers.set(place, goes ? none : spent.workers.get(place));
        }
        FieldSteps.unlocked(started.replace(Token.SELF, Token.ANY).replace(thread, Token.SELF));
        spent.replace(fact -> given.contains(fact) && fact instanceof Owned ? Token.FOREIGN : fact);
        boolean hasTask = given.contains(Token.CHOSEN_TASK)
                || started.workers.stream().anyMatch(worker -> worker.fields().containsValue(Token.CHOSEN_TASK));
        int task = hasTask ? Event.CHOSEN : Event.OTHER;
        int worker = started.ownsChosen() ? Event.CHOSEN : Event.OTHER;
        Event event = new Event(Kind.START, task, worker, "starts a thread, and hands it the slot", out.site.where());
        out.all.add(new Successor(event, spent.answer(Token.DEAD), started));
    }
}
