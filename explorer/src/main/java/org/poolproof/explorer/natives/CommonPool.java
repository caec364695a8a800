package org.poolproof.explorer.natives;

import org.jspecify.annotations.Nullable;
import org.poolproof.explorer.code.GuestMethod;
import org.poolproof.explorer.vm.Execution;
import org.poolproof.explorer.vm.HeapObject;
import org.poolproof.explorer.vm.Native;
import org.poolproof.explorer.vm.Native.Call;

/**
 * A model of the common {@code ForkJoinPool} that gives each task a thread. The real one never comes back to a state: an
 * idle worker stamps each of its rounds.
 */
final class CommonPool {
    private static final String POOL = "java/util/concurrent/ForkJoinPool";
    private static final String TASK = "java/util/concurrent/ForkJoinTask";
    private static final String LOOKS_INSIDE =
            "await.*|isQuiescent|helpQuiesce|get\\w*Count|getPoolSize|hasQueuedSubmissions|getPool|inForkJoinPool";

    private CommonPool() {}

    static @Nullable Native find(GuestMethod method, String name) {
        if (!name.startsWith(POOL + ".") && !name.startsWith(TASK + ".")) {
            return null;
        }
        if (name.equals(TASK + ".fork")) {
            return call -> isWorker(call.run()) ? Native.DECLINED : start(call);
        }
        if (method.name().matches("(external|pool)Submit")) {
            return call -> isCommon(call) ? start(call) : Native.DECLINED;
        }
        return method.name().matches(LOOKS_INSIDE) ? CommonPool::withdraw : null;
    }

    private static Object start(Call call) {
        return call.run().machine().bodies().modelsCommonPool()
                ? Natives.instead(
                        call,
                        "ForkJoinPoolPatch",
                        "startAlone",
                        call.argument(call.arguments().size() - 1))
                : Native.DECLINED;
    }

    private static Object withdraw(Call call) {
        if (!Natives.isOfTheJdk(Natives.caller(call.run(), 0))
                && (call.method().isStatic() ? !isWorker(call.run()) : isCommon(call))) {
            call.run().machine().bodies().needReal(TASK);
        }
        return Native.DECLINED;
    }

    private static boolean isWorker(Execution run) {
        return run.heap()
                .typeOf((HeapObject) run.currentThread())
                .extendsClass("java/util/concurrent/ForkJoinWorkerThread");
    }

    private static boolean isCommon(Call call) {
        return call.argument(0).equals(call.run().readStatic(POOL, "common"));
    }
}
