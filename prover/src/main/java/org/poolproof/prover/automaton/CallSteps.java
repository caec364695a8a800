package org.poolproof.prover.automaton;

import java.util.List;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;
import org.poolproof.core.Ctl;
import org.poolproof.core.RunState;
import org.poolproof.prover.automaton.AbstractValue.Constant;
import org.poolproof.prover.automaton.AbstractValue.NewAtomic;
import org.poolproof.prover.automaton.AbstractValue.NewThread;
import org.poolproof.prover.automaton.AbstractValue.Range;
import org.poolproof.prover.automaton.AbstractValue.Reading;
import org.poolproof.prover.automaton.AbstractValue.Status;
import org.poolproof.prover.automaton.AbstractValue.Token;
import org.poolproof.prover.automaton.Event.Kind;
import org.poolproof.prover.automaton.Successors.Successor;
import org.poolproof.prover.bytecode.Codebase;
import org.poolproof.prover.bytecode.MethodBody;

/** Calls. Those within core are entered. Of the JDK's, only the ones named here have a meaning. */
final class CallSteps {
    private static final int MAX_LOCK_DEPTH = 8;

    private final CoreShape shape;
    private final HostSteps host;
    private final CtlSteps ctl = new CtlSteps();

    CallSteps(CoreShape shape) {
        this.shape = shape;
        host = new HostSteps(shape);
    }

    void call(MethodInsnNode call, Successors out) {
        boolean isStatic = call.getOpcode() == Opcodes.INVOKESTATIC;
        List<AbstractValue> arguments = out.operands(Type.getArgumentCount(call.desc) + (isStatic ? 0 : 1));
        AbstractValue receiver = isStatic ? Token.DEAD : arguments.get(0);
        if (receiver == Token.NULL) {
            out.add(out.state.raise(Token.OTHER_EXCEPTION));
        } else if (call.name.equals("<init>") && (receiver == Token.CTL || !call.owner.startsWith(Codebase.CORE))) {
            construct(call, arguments, out);
        } else if (receiver == Token.CTL) {
            onWord(call, arguments.subList(1, arguments.size()), out);
        } else if (receiver == Token.HOST || receiver == Token.QUEUE) {
            host.call(call, arguments, out);
        } else if (receiver == Token.LATCH) {
            onLatch(call, out);
        } else if (call.owner.equals("java/lang/Thread")) {
            onThread(call, receiver, out);
        } else if (call.owner.equals(Codebase.ATOMIC_INT) || call.owner.equals(Codebase.ATOMIC_LONG)) {
            onAtomic(call, arguments, out);
        } else {
            other(call, arguments, out);
        }
    }

    private void other(MethodInsnNode call, List<AbstractValue> arguments, Successors out) {
        AbstractValue first = arguments.isEmpty() ? Token.DEAD : arguments.get(0);
        AbstractValue answer = shape.any(Type.getReturnType(call.desc));
        switch (call.owner.replace(Codebase.CORE, "") + "." + call.name) {
            // The laws of the word say what these three mean.
            case "Ctl.runStateOf" ->
                answer = first instanceof Reading read
                        ? Range.of(CtlSteps.stateOf(read.word()).bits())
                        : answer;
            case "Ctl.workerCountOf" -> {
                int count = first instanceof Reading read ? read.word() % CtlSteps.COUNTS : -1;
                int tags = Range.COUNT | (first instanceof Reading read && read.last() ? Range.LAST_COUNT : 0);
                answer = count < 0 ? answer : new Range(count, count == CtlSteps.MANY ? Ctl.CAPACITY : count, tags);
            }
            case "RunState.bits" ->
                answer = first instanceof Constant state
                        ? Range.of(RunState.valueOf(state.name()).bits())
                        : answer;
            case "java/lang/Math.max" ->
                answer = answer == Token.WIDE ? answer : Range.of(first).max(Range.of(arguments.get(1)));
            case "java/lang/Math.min" ->
                answer = answer == Token.WIDE ? answer : Range.of(first).min(Range.of(arguments.get(1)));
            case "java/lang/System.nanoTime" -> {}
            case "java/util/function/UnaryOperator.apply" -> {
                arguments.forEach(argument -> FieldSteps.requireHarmless(argument, out));
                out.mayThrow(Kind.NOTE, "the caller's function throws");
            }
            default -> {
                enter(call, arguments, out);
                return;
            }
        }
        out.answer(answer);
    }

    private void enter(MethodInsnNode call, List<AbstractValue> arguments, Successors out) {
        if (!call.owner.startsWith(Codebase.CORE) || call.owner.equals(Codebase.ATOMIC_CTL)) {
            throw out.unfollowed("the call of " + MethodBody.simpleName(call.owner) + "." + call.name);
        }
        MethodBody callee = shape.program.method(call.owner, call.name, call.desc);
        boolean exact = callee.isInitializer()
                || callee.is(Opcodes.ACC_STATIC | Opcodes.ACC_PRIVATE | Opcodes.ACC_FINAL)
                || shape.program.isFinal(call.owner);
        if (!exact) {
            throw out.unfollowed(callee.name() + ", which may be overridden,");
        }
        Type answer = Type.getReturnType(call.desc);
        if (answer.getSort() < Type.ARRAY
                && answer.getSort() != Type.VOID
                && (shape.growth == null || answer.getSort() != Type.BOOLEAN)
                && callee.loops()
                && shape.onlyReads(callee)) {
            out.answer(shape.any(answer));
        } else if (callee.is(Opcodes.ACC_SYNCHRONIZED)) {
            lock(callee.is(Opcodes.ACC_STATIC) ? Token.ANY : arguments.get(0), out.state.enter(callee, arguments), out);
        } else {
            out.add(out.state.enter(callee, arguments));
        }
    }

    private void construct(MethodInsnNode call, List<AbstractValue> arguments, Successors out) {
        List<AbstractValue> given = arguments.subList(1, arguments.size());
        given.forEach(argument -> FieldSteps.requireHarmless(argument, out));
        if (call.owner.equals(Codebase.ATOMIC_INT)) {
            out.state.pop();
            out.answer(new NewAtomic(given.isEmpty() ? Range.of(0) : Range.of(given.get(0))));
        } else if (Set.of("java/lang/Object", "java/lang/Record", Codebase.ATOMIC_LONG, Codebase.ATOMIC_CTL)
                        .contains(call.owner)
                || (call.owner.equals(CoreShape.LATCH) && given.equals(List.of(Range.of(1))))
                || shape.program.isSubtype(call.owner, "java/lang/Throwable")) {
            out.answer(Token.DEAD);
        } else {
            throw out.unfollowed("a new " + MethodBody.simpleName(call.owner));
        }
    }

    private void onWord(MethodInsnNode call, List<AbstractValue> arguments, Successors out) {
        Range bound = arguments.isEmpty() ? Range.ANY : Range.of(arguments.get(0));
        int tags = call.name.equals("tryReserve")
                ? bound.tags()
                : bound.without(Range.AT_LEAST_MAX).tags();
        GrowthSteps.accessWord(out.state);
        ctl.of(call, arguments).forEach((way, words) -> {
            AbstractValue answer = way.answer() instanceof Reading read
                    ? new Reading(read.word(), shape.growth != null)
                    : way.answer();
            LocalState next = way.change() > 0 ? LimitSteps.reserved(out.state.copy()) : out.state.copy();
            if (call.name.equals("tryRetire") && way.change() == 0) {
                LimitSteps.atMost(Range.from(0, Range.COUNT), bound, next);
            }
            String text = "AtomicCtl." + call.name + way.text();
            Event event = new Event(Kind.CTL, way.change(), tags, words, text, out.site.where());
            out.all.add(new Successor(
                    event, answer == null ? next.raise(Token.OTHER_EXCEPTION) : next.answer(answer), null));
        });
    }

    private static void onLatch(MethodInsnNode call, Successors out) {
        if (call.name.equals("countDown")) {
            out.answer(Token.DEAD, Kind.OPEN_LATCH, "wakes those that await termination");
        } else if (!call.name.equals("await")) {
            throw out.unfollowed("the latch's " + call.name);
        } else if (out.state.top().stage == 0) {
            out.add(Kind.AWAIT_LATCH, "awaits termination", out.atStage(1));
        } else {
            boolean timed = !call.desc.endsWith("V");
            out.mayThrow(Kind.NOTE, "the wait for termination throws");
            if (timed) {
                out.answer(Range.of(false));
            }
            out.answer(timed ? Range.of(true) : Token.DEAD, Kind.PASS_LATCH, "is woken by termination");
        }
    }

    static void lock(AbstractValue monitor, LocalState next, Successors out) {
        if (monitor != Token.MONITOR || next.lockDepth == MAX_LOCK_DEPTH) {
            throw out.unfollowed("a second lock");
        }
        if (next.lockDepth++ == 0) {
            out.add(Kind.LOCK, "takes the lock", next);
        } else {
            out.add(next);
        }
    }

    static void unlock(LocalState next, Successors out) {
        if (--next.lockDepth == 0) {
            out.add(Kind.UNLOCK, "releases the lock", FieldSteps.unlocked(next));
        } else {
            out.add(next);
        }
    }

    private void onThread(MethodInsnNode call, AbstractValue receiver, Successors out) {
        int self = out.state.self();
        if (call.name.equals("currentThread")) {
            out.answer(Token.SELF);
        } else if (call.name.equals("yield") || call.name.equals("onSpinWait")) {
            out.answer(Token.DEAD);
        } else if (call.name.equals("interrupted") && self >= 0) {
            out.answer(Range.ANY, Kind.CLEAR_INTERRUPT, 0, self, "clears its interrupt");
        } else if (call.name.equals("getState")
                && receiver instanceof NewThread thread
                && thread.status() != Status.SPENT) {
            for (Thread.State state : Thread.State.values()) {
                if ((state == Thread.State.NEW) == (thread.status() == Status.UNSTARTED)) {
                    out.answer(new Constant("java/lang/Thread$State", state.name()));
                }
            }
        } else if (call.name.equals("start") && receiver instanceof NewThread thread) {
            host.start(thread, out);
        } else if (call.name.equals("interrupt")) {
            out.mayThrow(Kind.CONTRACT_BROKEN, "Thread.interrupt throws");
            if (receiver == Token.CHOSEN_THREAD || (receiver == Token.SELF && self == Event.CHOSEN)) {
                out.answer(Token.DEAD, Kind.INTERRUPT_CHOSEN, "interrupts the chosen worker");
            } else if (receiver == Token.MEMBERS_THREAD) {
                out.answer(Token.DEAD, Kind.INTERRUPT_MEMBER, "interrupts another worker");
            } else if (receiver == Token.SELF && self == Event.OTHER) {
                out.answer(Token.DEAD);
            } else {
                throw out.unfollowed("an interrupt of a thread that was not found under the lock");
            }
        } else {
            throw out.unfollowed("Thread." + call.name);
        }
    }

    private void onAtomic(MethodInsnNode call, List<AbstractValue> arguments, Successors out) {
        AbstractValue atomic = arguments.get(0);
        List<Range> values = arguments.stream().skip(1).map(Range::of).toList();
        AbstractValue answer = shape.any(Type.getReturnType(call.desc));
        if (shape.growth != null && atomic == Token.FOREIGN_FLAG && call.name.equals("get")) {
            GrowthSteps.readFlag(out);
            return;
        }
        if ((atomic == Token.COUNTER && !call.desc.contains("L"))
                || (call.name.equals("get") && atomic != Token.CHOSEN_FLAG)) {
            out.answer(answer);
            return;
        }
        boolean mayWrite = atomic == Token.CHOSEN_FLAG || atomic == Token.OWN_FLAG || atomic == Token.MEMBERS_FLAG;
        if (!mayWrite || !values.stream().allMatch(Range::fitsAFlag)) {
            throw out.unfollowed("a write to a flag that is no small constant, or was not found under the lock,");
        }
        boolean chosen = atomic == Token.CHOSEN_FLAG;
        switch (call.name) {
            case "get" -> {
                for (int flag = 0; flag < Event.FLAGS; flag++) {
                    out.answer(Range.of(flag), Kind.FLAG_IS, flag, flag, "finds the chosen worker's flag at " + flag);
                }
            }
            case "set" -> FieldSteps.setFlag(chosen, values.get(0).least(), out);
            case "compareAndSet" -> {
                int from = values.get(0).least();
                int to = values.get(1).least();
                if (chosen) {
                    String fails = "finds that the chosen worker's flag is not " + from;
                    String moves = "moves the chosen worker's flag from " + from + " to " + to;
                    out.answer(Range.of(false), Kind.FLAG_IS_NOT, from, 0, fails);
                    out.answer(
                            Range.of(true), out.state.ownsChosen() ? Kind.FLAG_IS : Kind.CLAIM_FLAG, from, to, moves);
                } else {
                    out.answer(Range.of(false));
                    // CLAIM_FLAG proves this of the chosen worker, which is any worker.
                    out.state.replace(Token.MEMBER, atomic == Token.MEMBERS_FLAG ? Token.LIVE_MEMBER : Token.MEMBER);
                    out.answer(Range.of(true));
                }
            }
            default -> throw out.unfollowed(call.name + " on a flag, which needs get, set or compareAndSet,");
        }
    }
}
