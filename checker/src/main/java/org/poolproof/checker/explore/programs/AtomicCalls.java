package org.poolproof.checker.explore.programs;

import static org.poolproof.checker.explore.programs.OwnProgram.require;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.poolproof.checker.explore.programs.OwnProgram.Harness;
import org.poolproof.explorer.guest.Vm;

/** Any three of the protocol's calls race on a queue of one task, and must answer as a list does in some order. */
final class AtomicCalls {
    private static final int THREADS = 3;

    private enum Operation {
        POLL,
        TAKE_BACK,
        IS_EMPTY,
        SIZE,
        OFFER
    }

    /** The calls that had ended when it began are a bit each in {@code after}. */
    private static final class Call {
        Operation operation = Operation.SIZE;
        int after;
        int answer;
    }

    private final HostedQueue pool;
    private final List<Call> calls = List.of(new Call(), new Call(), new Call());
    private final AtomicInteger ended = new AtomicInteger();

    private AtomicCalls(HostedQueue pool) {
        this.pool = pool;
    }

    static void setUp(HostedQueue pool, Harness harness) {
        AtomicCalls race = new AtomicCalls(pool);
        pool.queue().add(pool.task(0));
        harness.thread(() -> {
            // Each set of calls once. The first has no task of its own to offer.
            List<Operation> choices = List.of(Operation.values());
            for (int thread = 0; thread < THREADS; thread++) {
                int number = thread;
                int choice = Vm.choose(choices.size() - (thread == 0 ? 1 : 0));
                Operation operation = choices.get(choice);
                choices = choices.subList(choice, choices.size());
                harness.thread(() -> race.make(number, operation));
            }
        });
        harness.atEnd(() -> require(
                race.fitsAList(List.of(pool.task(0)), 0), "three calls give answers that no order of them gives"));
    }

    private void make(int number, Operation operation) throws InterruptedException {
        int after = ended.get();
        int answer = switch (operation) {
            case OFFER -> pool.queue().offer(pool.task(number)) ? 1 : 0;
            case POLL ->
                numberOf(
                        number > 0 && pool.host().takesWithoutWaiting()
                                ? pool.host().takeReady()
                                : pool.host().poll(0));
            case TAKE_BACK -> pool.host().takeBack(pool.task(0)) ? 1 : 0;
            case IS_EMPTY -> pool.queue().isEmpty() ? 1 : 0;
            case SIZE -> pool.queue().size();
        };
        Call call = calls.get(number);
        call.operation = operation;
        call.after = after;
        call.answer = answer;
        ended.getAndAdd(1 << number);
    }

    private int numberOf(@Nullable Runnable task) {
        return task == null ? -1 : pool.tasks().indexOf(task);
    }

    /** Whether the calls that are not in {@code done} can follow, in some order, and leave what the queue now holds. */
    private boolean fitsAList(List<Runnable> before, int done) {
        if (Integer.bitCount(done) == THREADS) {
            return before.size() == pool.queue().size() && pool.queue().containsAll(before);
        }
        for (int number = 0; number < THREADS; number++) {
            Call call = calls.get(number);
            List<Runnable> list = new ArrayList<>(before);
            if ((done & 1 << number) == 0
                    && (call.after & ~done) == 0
                    && call.answer == answerOf(list, number)
                    && fitsAList(list, done | 1 << number)) {
                return true;
            }
        }
        return false;
    }

    private int answerOf(List<Runnable> list, int number) {
        return switch (calls.get(number).operation) {
            case OFFER -> list.add(pool.task(number)) ? 1 : 0;
            // Timers that are due together leave in the order in which they were made, so any task may come first.
            case POLL -> {
                int taken = calls.get(number).answer;
                yield list.isEmpty() ? -1 : taken >= 0 && list.remove(pool.task(taken)) ? taken : THREADS;
            }
            case TAKE_BACK -> list.remove(pool.task(0)) ? 1 : 0;
            case IS_EMPTY -> list.isEmpty() ? 1 : 0;
            case SIZE -> list.size();
        };
    }
}
