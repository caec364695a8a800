package org.poolproof.explorer.natives;

import static org.poolproof.explorer.natives.Natives.action;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.poolproof.explorer.code.GuestClass;
import org.poolproof.explorer.code.GuestMethod;
import org.poolproof.explorer.code.Unsupported;
import org.poolproof.explorer.guest.Liberty;
import org.poolproof.explorer.guest.Vm;
import org.poolproof.explorer.value.Unknown;
import org.poolproof.explorer.value.Values;
import org.poolproof.explorer.vm.Execution;
import org.poolproof.explorer.vm.Failure;
import org.poolproof.explorer.vm.HeapObject;
import org.poolproof.explorer.vm.Listener;
import org.poolproof.explorer.vm.Names;
import org.poolproof.explorer.vm.Native;
import org.poolproof.explorer.vm.Native.Call;
import org.poolproof.explorer.vm.Strings;

/** The methods of {@code guest.Vm}. */
final class Primitives {
    private Primitives() {}

    static @Nullable Native find(String name) {
        return switch (name) {
            case "program" -> call -> call.run().machine().program();
            case "given" -> Given::find;
            case "choose" -> call -> call.run().choose(call.intArgument(0));
            case "takes" -> call -> Values.of(call.run().takes(Liberty.valueOf(call.text(0))));
            case "await" -> action(call -> await(call.run(), call.intArgument(0) != 0));
            case "optional" -> action(call -> call.run().step().markOptional(false));
            case "deadline" -> call -> call.run().machine().clock().deadline(call.run(), call.argument(0));
            case "expire" -> action(Primitives::expire);
            case "giveUp" -> action(Primitives::giveUp);
            case "elapse" -> action(Primitives::elapse);
            case "hasClock" -> call -> Values.of(!Outside.hasOwnClock(call.run()));
            case "watchAllocations" -> action(call -> call.run().machine().allocationsMayFail = true);
            case "watchesAllocations" -> call -> Values.of(call.run().machine().allocationsMayFail);
            case "allocates" -> action(call -> call.run().allocating());
            case "boundary" -> action(call -> call.run().boundary());
            case "fail" -> action(Primitives::fail);
            case "unsupported" ->
                call -> {
                    throw new Unsupported(call.text(0));
                };
            case "outcome" -> action(Primitives::outcome);
            case "note" -> action(Primitives::note);
            case "say" -> action(Primitives::say);
            case "letter" -> action(Primitives::letter);
            case "mark" -> call -> call.run().thread().mark();
            case "setMark" -> action(call -> call.run().thread().setMark(call.intArgument(0)));
            case "lock" -> action(call -> call.run().monitors().lock(call.object(0)));
            case "lockUnlessInterrupted" ->
                call -> Values.of(call.run()
                        .monitors()
                        .lockUnless(call.object(0), () -> JvmPrimitives.isInterrupted(call.run())));
            case "tryLock" -> call -> Values.of(call.run().monitors().tryLock(call.object(0)));
            case "unlock" -> action(call -> call.run().monitors().unlock(call.object(0)));
            case "holds" -> call -> call.run().monitors().holds(call.object(0));
            case "isLocked" -> call -> Values.of(call.run().monitors().isLocked(call.object(0)));
            case "sealed" -> call -> copyAs(call, call.run().classes().sealedArray());
            case "unordered" -> call -> copyAs(call, call.run().classes().unorderedArray());
            case "require" -> action(Primitives::require);
            case "mayPark" -> action(Primitives::mayPark);
            case "hasOnlyIdentity" -> Primitives::hasOnlyIdentity;
            case "isStill" -> call -> Values.of(call.run().memory().isStill(call.object(0)));
            case "textOfTheReal" ->
                call -> Strings.unknown(
                        call.run(), new Unknown(call.run().machine().bodies().leftOutOf(call.className(0)), false));
            case "isKnown" -> call -> Values.of(Values.isKnown(call.argument(0)));
            default -> null;
        };
    }

    private static void await(Execution run, boolean ready) {
        if (!ready) {
            throw run.block();
        }
    }

    private static void elapse(Call call) {
        Execution run = call.run();
        if (!call.argument(0).equals(0L)) {
            await(run, run.isStep() && !call.argument(0).equals(Vm.FOR_EVER));
            run.machine().clock().reach(run, call.argument(0));
        }
    }

    private static void expire(Call call) {
        elapse(call);
        giveUp(call);
    }

    private static void giveUp(Call call) {
        Execution run = call.run();
        if (call.argument(0).equals(0L)) {
            return;
        }
        await(run, run.isStep() && !call.argument(0).equals(Vm.FOR_EVER));
        if (Values.asInt(run.hook("waitMustEnd()Z")) == 0) {
            run.step().markOptional(true);
        } else {
            run.step().markReliedOn(run.position());
        }
        run.hook("timedOut(J)V", call.argument(0));
        run.listener().said(run, "its wait times out", List.of());
    }

    private static void fail(Call call) {
        Execution run = call.run();
        if (run.exploresSetUp()) {
            throw run.notAlone("a failure");
        }
        List<Object> subjects = run.memory().readAll(call.object(2));
        for (Object subject : subjects) {
            if (subject instanceof HeapObject text
                    && run.heap().typeOf(text).name().equals("java/lang/String")) {
                learn(run, text);
            }
        }
        throw new Failure(List.of(call.text(0).split(",", -1)), run.listener().fill(run, call.text(1), subjects));
    }

    /** Has the state hold the content of {@code text} from now on, if any state can. */
    static void learn(Execution run, HeapObject text) {
        try {
            Strings.read(run, text);
        } catch (Unsupported unknowable) {
            // A trace shows a question mark.
        }
    }

    private static void outcome(Call call) {
        call.run().step().report(call.text(0));
        if (call.run().isProgram()) {
            call.run().listener().said(call.run(), "reports the outcome %s", List.of(call.argument(0)));
        }
    }

    private static void note(Call call) {
        Execution run = call.run();
        run.note(call.text(0));
        run.memory().readAll(call.object(1)).forEach(item -> run.note(call.text(0), Names.plain(run, item)));
    }

    private static void say(Call call) {
        if (call.run().listener() != Listener.NONE && call.run().isStep()) {
            call.run()
                    .listener()
                    .said(call.run(), call.text(0), call.run().memory().readAll(call.object(1)));
        }
    }

    private static void letter(Call call) {
        // Only a shared object can be followed from one state to the next.
        call.run().heap().publish(call.object(0));
        call.run().listener().lettered(call.object(0));
    }

    private static HeapObject copyAs(Call call, GuestClass type) {
        List<Object> items = call.run().memory().readAll(call.object(0));
        return items.isEmpty()
                ? call.run().constants().emptyArray()
                : call.run().heap().arrayOf(type, items);
    }

    private static void require(Call call) {
        if (call.intArgument(1) == 0) {
            throw call.run().machine().bodies().withdraw(call.receiverType());
        }
    }

    private static void mayPark(Call call) {
        Execution run = call.run();
        int permit = run.slot("java/lang/Thread", "$permit");
        if (run.isStep()
                && run.thread().top().kind() != GuestMethod.Kind.GHOST
                && run.memory().isNeeded(run.thread().self(), permit)
                && run.memory().peek(run.thread().self(), permit).equals(1)
                && run.choose(2) == 1) {
            run.step().markLiberty(call.receiverType());
            run.memory().poke(run.thread().self(), permit, 0);
        }
    }

    private static Object hasOnlyIdentity(Call call) {
        if (!(Values.known(call.argument(0)) instanceof HeapObject object)) {
            return 1;
        }
        GuestClass type = call.run().heap().typeOf(object);
        return Values.of(Stream.of("equals(Ljava/lang/Object;)Z", "hashCode()I")
                .allMatch(signature -> type.apparent().method(signature).owner().parent() == null));
    }
}
