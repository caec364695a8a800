package org.poolproof.checker.explore.natives;

import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.poolproof.checker.explore.code.GuestClass;
import org.poolproof.checker.explore.code.GuestMethod;
import org.poolproof.checker.explore.code.Unsupported;
import org.poolproof.checker.explore.guest.Vm;
import org.poolproof.checker.explore.vm.Execution;
import org.poolproof.checker.explore.vm.Failure;
import org.poolproof.checker.explore.vm.HeapObject;
import org.poolproof.checker.explore.vm.Native;
import org.poolproof.checker.explore.vm.Native.Call;
import org.poolproof.checker.explore.vm.Unknown;
import org.poolproof.checker.explore.vm.Values;

/** The methods of {@code guest.Vm}. */
final class Primitives {
    /** A wait of a hundred years or more is taken for one without a limit. */
    private static final long FOR_EVER_NANOS = 100L * 365 * 24 * 3600 * 1_000_000_000L;

    private Primitives() {}

    static @Nullable Native find(GuestMethod method) {
        if (!method.owner().name().equals("org/poolproof/checker/explore/guest/Vm")) {
            return null;
        }
        return switch (method.name()) {
            case "program" -> call -> call.run().machine().program();
            case "setting" -> call -> setting(call) instanceof Integer number ? number : (Object) 0;
            case "textSetting" -> call -> call.run().machine().string(String.valueOf(setting(call)));
            case "hasWord" -> call -> Values.of(call.run().machine().hasWord());
            case "choose" -> call -> call.run().step().choose(call.intArgument(0));
            case "await" -> action(call -> await(call.run(), call.intArgument(0) != 0));
            case "retrying" -> action(call -> call.run().step().markRetrying());
            case "optional" -> action(call -> call.run().step().markOptional(false));
            case "expire" -> action(Primitives::expire);
            case "boundary" -> action(call -> call.run().boundary());
            case "fail" -> action(Primitives::fail);
            case "unsupported" ->
                call -> {
                    throw new Unsupported(Texts.constant(call, 0));
                };
            case "say" ->
                action(call -> call.run().narrator().say(call.run(), Texts.constant(call, 0), call.object(1)));
            case "letter" -> action(Primitives::letter);
            case "mark" -> call -> call.run().mark();
            case "setMark" -> action(call -> call.run().setMark(call.intArgument(0)));
            case "currentThread" -> call -> call.run().currentThread();
            case "spawn" -> action(Primitives::spawn);
            case "lock" -> action(call -> call.run().monitors().lock(call.object(0)));
            case "tryLock" -> call -> Values.of(call.run().monitors().tryLock(call.object(0)));
            case "unlock" -> action(call -> call.run().monitors().unlock(call.object(0)));
            case "holds" -> call -> call.run().monitors().holds(call.object(0));
            case "isLocked" -> call -> Values.of(call.run().monitors().isLocked(call.object(0)));
            case "sealed" -> call -> copyAs(call, call.run().classes().sealedArray());
            case "unordered" -> call -> copyAs(call, call.run().classes().unorderedArray());
            case "text" -> call -> call.run().machine().text();
            case "unknown" -> call -> new Unknown(Texts.constant(call, 0), true);
            case "instantiate" ->
                call -> call.run()
                        .instantiate(call.run()
                                .classes()
                                .named(Texts.constant(call, 0).replace('.', '/')));
            default -> null;
        };
    }

    /** A native without a result. */
    static Native action(Consumer<Call> body) {
        return call -> {
            body.accept(call);
            return Values.NULL;
        };
    }

    private static @Nullable Object setting(Call call) {
        return call.run().machine().setting(Texts.constant(call, 0));
    }

    private static void await(Execution run, boolean ready) {
        if (!ready) {
            throw run.block();
        }
    }

    private static void spawn(Call call) {
        if (call.intArgument(1) != Vm.NEVER_RUNS) {
            call.run().spawn(call.object(0), call.intArgument(1));
        }
    }

    private static void expire(Call call) {
        Execution run = call.run();
        await(run, run.isStep() && !(call.argument(0) instanceof Long nanos && nanos >= FOR_EVER_NANOS));
        if (Values.asInt(run.hook("waitMustEnd()Z")) == 0) {
            run.step().markOptional(true);
        }
        run.hook("timedOut(J)V", call.argument(0));
    }

    private static void fail(Call call) {
        String sentence = call.run().narrator().fill(call.run(), Texts.constant(call, 1), call.object(2));
        throw new Failure(List.of(Texts.constant(call, 0).split(",", -1)), sentence);
    }

    private static void letter(Call call) {
        // Only a shared object can be followed from one state to the next.
        call.run().heap().publish(call.object(0));
        call.run().narrator().nameTask(call.object(0));
    }

    private static HeapObject copyAs(Call call, GuestClass type) {
        List<Object> items = call.run().memory().readAll(call.object(0));
        return items.isEmpty()
                ? call.run().machine().emptyArray()
                : call.run().heap().arrayOf(type, items);
    }
}
