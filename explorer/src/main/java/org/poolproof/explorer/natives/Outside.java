package org.poolproof.explorer.natives;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.poolproof.explorer.code.GuestMethod;
import org.poolproof.explorer.code.Unsupported;
import org.poolproof.explorer.value.Unknown;
import org.poolproof.explorer.value.Values;
import org.poolproof.explorer.vm.Execution;
import org.poolproof.explorer.vm.Native;
import org.poolproof.explorer.vm.Native.Call;

/** The clock, the machine and the JVM's own state. Each answer is a stated setting, or has no bearing on a program. */
final class Outside {
    private static final long NANOS_A_MILLISECOND = 1_000_000;
    private static final int BOOTED = 4;

    /** What the running JDK says of itself. */
    private static final List<String> OWN_PROPERTIES = List.of(
            "java.version",
            "java.specification.version",
            "java.class.version",
            "java.runtime.version",
            "java.vm.name",
            "java.vm.version",
            "java.vendor",
            "java.vm.vendor",
            "java.home",
            "java.io.tmpdir",
            "os.name",
            "os.arch",
            "os.version",
            "file.separator",
            "path.separator",
            "sun.arch.data.model");

    private Outside() {}

    static @Nullable Native find(GuestMethod method, String name) {
        if (method.name().equals("registerNatives")
                || (method.owner().name().equals("jdk/internal/misc/CDS") && !method.hasCode())) {
            // The seed decides the order in which Set.of and Map.of iterate.
            return method.name().equals("getRandomSeedForDumping") ? call -> 1L : Natives.NOTHING;
        }
        if (name.startsWith("java/lang/management/ManagementFactory.")) {
            return method.name().equals("<clinit>") ? Natives.NOTHING : Outside::management;
        }
        return switch (name) {
            case "java/lang/System.nanoTime" -> Outside::nanoTime;
            case "java/lang/System.currentTimeMillis" -> call -> read(call, NANOS_A_MILLISECOND);
            case "java/lang/Runtime.availableProcessors" -> Outside::processors;
            case "java/lang/Runtime.maxMemory", "java/lang/Runtime.totalMemory", "java/lang/Runtime.freeMemory" ->
                call -> new Unknown(new Unknown.Outside("the size of the heap"), true, 1, Long.MAX_VALUE);
            case "java/lang/Runtime.gc",
                    "jdk/internal/ref/CleanerImpl.start",
                    "java/lang/ref/Reference.clear0",
                    "java/lang/ref/Reference.refersTo0",
                    "java/lang/ref/Reference.get",
                    "java/lang/ref/PhantomReference.refersTo0",
                    "java/lang/ref/PhantomReference.clear0" -> Outside::collector;
            case "java/lang/Runtime.addShutdownHook" ->
                Natives.action(call -> call.run().note("Shutdown hooks did not run."));
            case "java/lang/Runtime.removeShutdownHook" ->
                call -> Unknown.outside("whether a shutdown hook was registered", false);
            case "java/lang/ModuleLayer.boot",
                    "java/lang/Module.getDescriptor",
                    "java/lang/Module.getLayer",
                    "java/util/ResourceBundle.getBundleImpl",
                    "jdk/internal/loader/BootLoader.<clinit>" ->
                call -> {
                    throw new Unsupported("a use of modules or resource bundles, as for a locale's data");
                };
            case "java/util/concurrent/locks/LockSupport.getBlocker" ->
                call -> {
                    // No model parks.
                    JvmPrimitives.needThreadStates(call);
                    return Native.DECLINED;
                };
            case "java/lang/Runtime.exit", "java/lang/Runtime.halt" ->
                call -> {
                    throw new Unsupported("an exit of the JVM");
                };
            case "java/lang/System.getLogger" -> Silent::call;
            case "java/lang/Thread.currentThread", "java/lang/Thread.currentCarrierThread" ->
                call -> call.run().currentThread();
            case "java/lang/Thread$ThreadIdentifiers.next" ->
                call -> {
                    call.run().initialise(call.run().classes().named("org/poolproof/explorer/jdk/ThreadPatch"));
                    return Natives.instead(call, "ThreadPatch", "nextThreadID");
                };
            case "jdk/internal/misc/VM.initLevel" -> call -> BOOTED;
            case "jdk/internal/misc/VM.isBooted",
                    "jdk/internal/misc/VM.isModuleSystemInited",
                    "jdk/internal/misc/VM.isJavaLangInvokeInited",
                    "java/util/concurrent/atomic/AtomicLong.VMSupportsCS8",
                    "java/lang/ClassLoader.registerAsParallelCapable" -> call -> 1;
            case "java/lang/Thread.yield",
                    "java/lang/Thread.setPriority0",
                    "java/lang/Thread.interrupt0",
                    "java/lang/Thread.clearInterruptEvent",
                    "java/lang/Thread.setNativeName",
                    "java/lang/Thread.ensureMaterializedForStackWalk",
                    "java/lang/Thread.findScopedValueBindings",
                    "java/lang/Thread.scopedValueCache",
                    "java/lang/Thread.setScopedValueCache",
                    "java/lang/ScopedValue$Cache.put",
                    "java/lang/Thread$ThreadIdentifiers.<clinit>",
                    "jdk/internal/loader/ClassLoaders.<clinit>",
                    "java/lang/ref/Reference.<clinit>",
                    "java/lang/ref/Reference.reachabilityFence",
                    "java/security/AccessController.getContext",
                    "java/security/AccessController.getProtectionDomain",
                    "java/security/AccessController.ensureMaterializedForStackWalk",
                    "jdk/internal/misc/VM.initialize",
                    "jdk/internal/misc/VM.getSavedProperty",
                    "jdk/internal/vm/ContinuationSupport.isSupported0",
                    "jdk/internal/misc/PreviewFeatures.isPreviewEnabled",
                    "java/lang/StringUTF16.isBigEndian",
                    "java/lang/NullPointerException.getExtendedNPEMessage",
                    "sun/misc/Unsafe.beforeMemoryAccess",
                    "java/lang/System.getSecurityManager" -> Natives.NOTHING;
            default -> null;
        };
    }

    static boolean hasOwnClock(Execution run) {
        return !run.isOfTheJdk()
                && !run.heap()
                        .typeOf(run.machine().program())
                        .method("nanoTime()J")
                        .owner()
                        .simpleName()
                        .equals("Program");
    }

    private static Object nanoTime(Call call) {
        return hasOwnClock(call.run()) ? call.run().hook("nanoTime()J") : read(call, 1);
    }

    private static Object read(Call call, long unit) {
        Execution run = call.run();
        return run.machine().clock().read(run, run.thread().top().instruction(), unit);
    }

    private static Object processors(Call call) {
        int processors = call.run().machine().subject().processors();
        if (!call.run().isOfTheJdk()
                || String.valueOf(Natives.caller(call.run(), 0)).contains("ForkJoin")) {
            call.run().note("There were " + processors + " processors.");
        }
        return processors;
    }

    /** Code that is ready to do without management beans gets none. */
    private static Object management(Call call) {
        Execution run = call.run();
        if (!run.expects("java/lang/(Exception|RuntimeException|UnsupportedOperationException|Throwable)", 1)) {
            throw new Unsupported("the call of " + call.method());
        }
        run.note(
                "There were no management beans: the code that asked for them caught an exception, at %s.",
                run.position());
        throw run.raise("java/lang/UnsupportedOperationException", "no management beans");
    }

    private static Object collector(Call call) {
        Execution run = call.run();
        if (!Natives.isOfTheJdk(Natives.caller(run, 0))
                || (call.method().name().matches("gc|start") && !run.isOfTheJdk())) {
            run.note("The garbage collector never ran, so no weak reference was cleared.");
        }
        int referent = run.slot("java/lang/ref/Reference", "referent");
        return switch (call.method().name()) {
            case "get" -> run.memory().read(call.object(0), referent);
            case "refersTo0" ->
                Values.of(run.memory().read(call.object(0), referent).equals(call.argument(1)));
            case "clear0" -> run.memory().update(call.object(0), referent, old -> Values.NULL);
            default -> Values.NULL;
        };
    }

    static Object properties(Call call) {
        Map<String, String> all = new TreeMap<>(Map.of(
                "user.language",
                "en",
                "user.country",
                "US",
                "user.dir",
                "/",
                "user.home",
                "/",
                "user.name",
                "user",
                "line.separator",
                "\n",
                "file.encoding",
                "UTF-8",
                "native.encoding",
                "UTF-8",
                "sun.jnu.encoding",
                "UTF-8"));
        OWN_PROPERTIES.forEach(name -> all.put(name, System.getProperty(name, "")));
        all.putAll(call.run().machine().subject().properties());
        List<Object> texts = new ArrayList<>();
        all.forEach((name, value) -> texts.addAll(List.of(
                call.run().constants().string(name), call.run().constants().string(value))));
        return call.run().heap().arrayOf("[Ljava/lang/String;", texts);
    }

    static Object resource(Call call) {
        Execution run = call.run();
        byte[] content = run.classes().files().resource(call.text(0));
        run.note(
                "The code looked for these resources, and got the first of each on the class path, if any: %s.",
                call.text(0));
        if (content == null) {
            return Values.NULL;
        }
        List<Integer> bytes = IntStream.range(0, content.length)
                .mapToObj(i -> (int) content[i])
                .toList();
        return run.heap().arrayOf("[B", bytes);
    }
}
