package org.poolproof.explorer.natives;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.poolproof.explorer.code.GuestClass;
import org.poolproof.explorer.code.GuestMethod;
import org.poolproof.explorer.value.Unknown;
import org.poolproof.explorer.value.Values;
import org.poolproof.explorer.vm.Execution;
import org.poolproof.explorer.vm.HeapObject;
import org.poolproof.explorer.vm.Native;
import org.poolproof.explorer.vm.Native.Call;

/**
 * A generator that has a seed runs as it is. Any other gives each value of a small range in turn, and for a large one an unknown or a few samples.
 */
final class RandomNumbers {
    private static final int MOST_WAYS = 128;
    private static final int SAMPLES = 5;
    private static final Unknown.Outside RANDOM = Unknown.Outside.RANDOM;
    private static final String GENERATORS =
            "java/util/(Random|SplittableRandom|concurrent/ThreadLocalRandom|random/RandomGenerator)";

    private RandomNumbers() {}

    static @Nullable Native find(GuestMethod method, String name) {
        if (!name.contains("Random") && !name.contains("Probe")) {
            return null;
        }
        if (name.matches(GENERATORS + "\\.next(Int|Long|Boolean|Float|Double|Gaussian)")) {
            return call -> isSeeded(call) ? Native.DECLINED : draw(call);
        }
        return switch (name + (method.name().equals("<init>") ? method.descriptor() : "")) {
            case "java/util/Random.<init>()V", "java/util/SplittableRandom.<init>()V" ->
                Natives.action(
                        call -> call.run().memory().write(call.object(0), seedOf(call), new Unknown(RANDOM, false)));
            // These only spread threads over the JDK's own cells and queues.
            case "java/util/concurrent/ThreadLocalRandom.advanceProbe",
                    "java/util/concurrent/atomic/Striped64.advanceProbe" ->
                call -> setProbe(call, call.intArgument(0) % 2 + 1);
            case "java/util/concurrent/ThreadLocalRandom.localInit" -> call -> setProbe(call, 1);
            case "java/util/concurrent/ThreadLocalRandom.current" ->
                call -> Natives.isOfTheJdk(Natives.caller(call.run(), 0))
                        ? Native.DECLINED
                        : call.run().constants().of(method.owner(), RANDOM);
            case "java/util/concurrent/ThreadLocalRandom.nextSecondarySeed" -> call -> setting(call, 1);
            default -> null;
        };
    }

    private static Object setProbe(Call call, int probe) {
        Execution run = call.run();
        HeapObject thread = (HeapObject) run.currentThread();
        run.memory().write(thread, run.slot("java/lang/Thread", "threadLocalRandomProbe"), probe);
        return setting(call, probe);
    }

    private static Object setting(Call call, int value) {
        call.run()
                .note("The random numbers by which the JDK spreads threads over its own cells and queues were fixed.");
        return value;
    }

    private static int seedOf(Call call) {
        boolean isRandom = call.receiverType().extendsClass("java/util/Random");
        return call.run().slot(isRandom ? "java/util/Random" : "java/util/SplittableRandom", "seed");
    }

    private static boolean isSeeded(Call call) {
        GuestClass type = call.receiverType();
        if (!type.extendsClass("java/util/Random") && !type.extendsClass("java/util/SplittableRandom")) {
            return true;
        }
        Object seed = call.run().memory().peek(call.object(0), seedOf(call));
        return !type.name().endsWith("/ThreadLocalRandom")
                && !(seed instanceof Unknown unknown && unknown.source().equals(RANDOM));
    }

    private static Object draw(Call call) {
        Execution run = call.run();
        char sort = call.resultSort();
        boolean wide = sort == 'J' || sort == 'D';
        List<Object> bounds = call.arguments().subList(1, call.arguments().size());
        boolean samples = run.machine().triesSamples() && !run.isOfTheJdk();
        if (sort == 'F' || sort == 'D') {
            return call.method().name().equals("nextGaussian") || !bounds.isEmpty()
                    ? new Unknown(RANDOM, wide)
                    : samples ? drawn(run, fraction(run.choose(SAMPLES), wide)) : new Unknown(RANDOM, wide, 0, 0);
        }
        if (sort != 'Z' && bounds.isEmpty()) {
            long most = wide ? Long.MAX_VALUE : Integer.MAX_VALUE;
            return samples
                    ? drawn(run, List.of(0L, 1L, -1L, most, -most - 1).get(run.choose(SAMPLES)), wide)
                    : new Unknown(RANDOM, wide);
        }
        long least = bounds.size() == 2 ? ((Number) Values.known(bounds.get(0))).longValue() : 0;
        long end = sort == 'Z' ? 2 : ((Number) Values.known(bounds.get(bounds.size() - 1))).longValue();
        if (end <= least) {
            throw run.raise("java/lang/IllegalArgumentException", "bound must be greater than origin");
        }
        if (end - least > MOST_WAYS || end - least < 0 || run.isOfTheJdk()) {
            return samples
                    ? drawn(
                            run,
                            List.of(least, least + 1, least / 2 + end / 2, end - 2, end - 1)
                                    .get(run.choose(SAMPLES)),
                            wide)
                    : new Unknown(RANDOM, wide, least, end - 1);
        }
        return drawn(run, least + run.choose((int) (end - least)), wide);
    }

    private static Object fraction(int sample, boolean wide) {
        double share = sample / (SAMPLES - 1.0);
        return wide
                ? (Object) Math.min(share, Math.nextDown(1.0))
                : (Object) Math.min((float) share, Math.nextDown(1f));
    }

    private static Object drawn(Execution run, long number, boolean wide) {
        return drawn(run, wide ? (Object) number : (Object) (int) number);
    }

    private static Object drawn(Execution run, Object number) {
        run.listener().said(run, "draws the random number %s", List.of(number));
        return number;
    }
}
