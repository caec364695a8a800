package org.poolproof.prover.automaton;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.objectweb.asm.Opcodes;
import org.poolproof.prover.automaton.AbstractValue.Lambda;
import org.poolproof.prover.automaton.AbstractValue.NewThread;
import org.poolproof.prover.automaton.AbstractValue.Owned;
import org.poolproof.prover.automaton.AbstractValue.Token;
import org.poolproof.prover.bytecode.MethodBody;
import org.poolproof.prover.obligation.Inconclusive;

/** All that one activation knows: its frames, and the workers that it owns. Once in a node it is never changed. */
final class LocalState {
    /** The stage of a frame that is throwing the one value on its stack. */
    static final int THROWING = -1;

    private static final int MAX_FRAMES = 40;

    /** One call. {@code stage} counts the events of an instruction that has several. */
    static final class CallFrame {
        final MethodBody code;
        final List<AbstractValue> locals;
        final List<AbstractValue> stack;
        int index;
        int stage;

        CallFrame(MethodBody code, List<AbstractValue> locals, List<AbstractValue> stack) {
            this.code = code;
            this.locals = new ArrayList<>(locals);
            this.stack = new ArrayList<>(stack);
        }
    }

    /** A worker, with the fields that only its owner writes. */
    record OwnWorker(boolean chosen, Map<String, AbstractValue> fields) {
        OwnWorker with(String field, AbstractValue value) {
            Map<String, AbstractValue> changed = new TreeMap<>(fields);
            changed.put(field, value);
            return new OwnWorker(chosen, changed);
        }

        /** What its thread field holds. */
        int thread() {
            return fields.containsValue(Token.SELF)
                    ? Event.CALLER
                    : fields.values().stream().anyMatch(NewThread.class::isInstance) ? Event.NEW_THREAD : Event.NOBODY;
        }
    }

    final List<CallFrame> frames = new ArrayList<>();
    List<OwnWorker> workers = new ArrayList<>();
    Event.Entry entry = Event.Entry.PLAIN;
    int lockDepth;

    /** The tags of the bounds that it has seen the count within. */
    int seenWithin;

    LocalState copy() {
        LocalState copy = new LocalState();
        for (CallFrame frame : frames) {
            CallFrame same = new CallFrame(frame.code, frame.locals, frame.stack);
            same.index = frame.index;
            same.stage = frame.stage;
            copy.frames.add(same);
        }
        copy.workers.addAll(workers);
        copy.entry = entry;
        copy.lockDepth = lockDepth;
        copy.seenWithin = seenWithin;
        return copy;
    }

    CallFrame top() {
        return frames.get(frames.size() - 1);
    }

    LocalState enter(MethodBody code, List<AbstractValue> arguments) {
        if (code.method.instructions.size() == 0
                || frames.size() > MAX_FRAMES
                || (code.is(Opcodes.ACC_SYNCHRONIZED) && frames.isEmpty())) {
            throw new Inconclusive(
                    "cannot follow " + code.name() + ", which is abstract, recursive, or a synchronized way into core");
        }
        List<AbstractValue> locals = new ArrayList<>(Collections.nCopies(code.method.maxLocals, Token.DEAD));
        int slot = 0;
        for (AbstractValue argument : arguments) {
            locals.set(slot, argument);
            slot += argument == Token.WIDE ? 2 : 1;
        }
        frames.add(new CallFrame(code, locals, List.of()));
        return this;
    }

    AbstractValue peek() {
        return top().stack.get(top().stack.size() - 1);
    }

    AbstractValue pop() {
        return top().stack.remove(top().stack.size() - 1);
    }

    List<AbstractValue> pop(int count) {
        List<AbstractValue> upper =
                top().stack.subList(top().stack.size() - count, top().stack.size());
        List<AbstractValue> popped = List.copyOf(upper);
        upper.clear();
        return popped;
    }

    /** Ends the instruction, and leaves {@code answer} on the stack unless that is {@link Token#DEAD}. */
    LocalState answer(AbstractValue answer) {
        if (answer != Token.DEAD) {
            top().stack.add(answer);
        }
        return jump(top().index + 1);
    }

    LocalState raise(AbstractValue exception) {
        top().stack.clear();
        top().stack.add(exception);
        top().stage = THROWING;
        return this;
    }

    LocalState jump(int index) {
        top().index = index;
        top().stage = 0;
        return this;
    }

    /** Whether the thread is the chosen worker's, or another's; or -1 if it is no worker's. */
    int self() {
        for (OwnWorker worker : workers) {
            if (worker.thread() == Event.CALLER) {
                return worker.chosen() ? Event.CHOSEN : Event.OTHER;
            }
        }
        return -1;
    }

    boolean ownsChosen() {
        return workers.stream().anyMatch(OwnWorker::chosen);
    }

    boolean ownsRegistered() {
        return workers.stream().anyMatch(worker -> worker.thread() != Event.NOBODY);
    }

    LocalState replace(AbstractValue old, AbstractValue with) {
        return replace(fact -> fact.equals(old) ? with : fact);
    }

    /** Replaces facts everywhere, within lambdas and threads too. */
    LocalState replace(UnaryOperator<AbstractValue> change) {
        for (CallFrame frame : frames) {
            frame.locals.replaceAll(fact -> deep(fact, change));
            frame.stack.replaceAll(fact -> deep(fact, change));
        }
        workers.replaceAll(worker -> {
            Map<String, AbstractValue> fields = new TreeMap<>(worker.fields());
            fields.replaceAll((name, fact) -> deep(fact, change));
            return new OwnWorker(worker.chosen(), fields);
        });
        return this;
    }

    private static AbstractValue deep(AbstractValue fact, UnaryOperator<AbstractValue> change) {
        if (fact instanceof Lambda lambda) {
            return new Lambda(
                    lambda.body(),
                    lambda.captured().stream().map(held -> deep(held, change)).toList());
        }
        return change.apply(
                fact instanceof NewThread thread
                        ? new NewThread((Lambda) deep(thread.body(), change), thread.status())
                        : fact);
    }

    /** Forgets what nothing will read, and gives what two states have in common just if they are the same. */
    List<Object> normalize() {
        for (CallFrame frame : frames) {
            for (int slot = 0; slot < frame.locals.size(); slot++) {
                if (!frame.code.isLive(frame.index, slot)) {
                    frame.locals.set(slot, Token.DEAD);
                }
            }
        }
        if (!workers.isEmpty()) {
            dropLostWorkers();
        }
        List<Object> key = new ArrayList<>(List.of(entry, lockDepth, seenWithin, workers));
        frames.forEach(
                frame -> Collections.addAll(key, frame.code, frame.index, frame.stage, frame.locals, frame.stack));
        return key;
    }

    /** A registered worker is never lost: the worker set has it. */
    private void dropLostWorkers() {
        List<Integer> kept = new ArrayList<>();
        replace(fact -> {
            if (fact instanceof Owned owned && !kept.contains(owned.place())) {
                kept.add(owned.place());
            }
            return fact;
        });
        IntStream.range(0, workers.size())
                .filter(place -> !kept.contains(place) && workers.get(place).thread() != Event.NOBODY)
                .forEach(kept::add);
        workers = new ArrayList<>(kept.stream().map(workers::get).toList());
        replace(fact -> fact instanceof Owned owned ? new Owned(kept.indexOf(owned.place())) : fact);
    }
}
