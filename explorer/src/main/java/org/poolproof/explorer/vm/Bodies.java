package org.poolproof.explorer.vm;

import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;
import org.poolproof.explorer.code.Classes;
import org.poolproof.explorer.code.Glue;
import org.poolproof.explorer.code.GuestClass;
import org.poolproof.explorer.code.GuestMethod;
import org.poolproof.explorer.value.Unknown;

/** Decides what runs: a method's own code, a native or a patch; a real class or its model. */
public final class Bodies {
    static final String THREAD = "java/lang/Thread";
    private static final String MODELLED = "Models stood in for: %s.";

    /** {@code first} runs if there is one, and {@code code} if that is missing or declines. */
    record Body(@Nullable Native first, @Nullable GuestMethod code) {}

    private final Machine machine;
    private final Native.Table natives;
    private final IdentityHashMap<GuestMethod, Body> bodies = new IdentityHashMap<>();
    private final IdentityHashMap<Object, GuestClass> madeAt = new IdentityHashMap<>();
    private final IdentityHashMap<GuestClass, Object> sites = new IdentityHashMap<>();

    Bodies(Machine machine, Native.Table natives) {
        this.machine = machine;
        this.natives = natives;
    }

    Body of(GuestMethod method) {
        Body body = bodies.get(method);
        if (body == null) {
            body = find(method);
            bodies.put(method, body);
        }
        return body;
    }

    private Body find(GuestMethod method) {
        Classes classes = machine.classes();
        String member = method.realMember();
        if (member != null) {
            return new Body(null, Glue.toRealMember(method, member, classes));
        }
        GuestMethod patch = classes.patchOf(method);
        if (patch != null
                && (!patch.isOptional() || usesModels(method.owner().name().replace("Group", "")))) {
            if (patch.isOptional()) {
                machine.notes()
                        .add(
                                MODELLED,
                                method.owner().name().startsWith(THREAD)
                                        ? "Thread"
                                        : method.owner().simpleName() + "." + method.name());
            }
            return new Body(null, patch);
        }
        return new Body(natives.find(method, classes.library()), method.hasCode() ? method : null);
    }

    private boolean usesModels(Object site) {
        return machine.reductions().models()
                && !machine.lessons.tracksThreadStates
                && !machine.lessons.withdrawn.contains(site);
    }

    /** Whether the patches that only save states are in use. */
    public boolean modelsThreads() {
        return usesModels(THREAD);
    }

    /** Whether the task at hand gets a thread of its own in place of the common pool. */
    public boolean modelsCommonPool() {
        machine.lessons.modelledCommonPool = usesModels(Lessons.COMMON_POOL);
        return machine.lessons.modelledCommonPool;
    }

    /** Starts the search again without the models that run the common pool's tasks on plain threads. */
    void needWorkersOfTheCommonPool() {
        needReal("java/util/concurrent/ForkJoinPool");
        needReal(Lessons.COMMON_POOL);
    }

    /** The class that the instruction at which {@code frame} stands makes an instance of, given that it names {@code real}. */
    GuestClass made(Execution run, Frame frame, GuestClass real) {
        if (run.mode == Execution.Mode.JDK_INITIALISER
                || !machine.classes().library().models().containsKey(real.name())) {
            return real;
        }
        return madeAt.computeIfAbsent(frame.code.at(frame.pc), site -> {
            // The model of a set saves states where workers are kept, and elsewhere would mostly be withdrawn.
            boolean pays = !real.name().equals("java/util/HashSet")
                    || (frame.method.name().equals("<init>")
                            && !frame.method.owner().packageName().equals("java/util"));
            GuestClass model = pays && usesModels(site) ? machine.classes().modelOf(real) : null;
            if (model == null) {
                return real;
            }
            sites.put(model, site);
            machine.notes().add(MODELLED, real.simpleName());
            return model;
        });
    }

    /** What to throw so that the real class is made wherever instances of {@code model} were; or, for a real class, so that its optional patches go. */
    public Restart withdraw(GuestClass model) {
        Object site = sites.getOrDefault(model, model.name());
        return Restart.ofMachine(() -> machine.lessons.withdrawn.add(site));
    }

    /** The source of a value that an optional patch of this class does not work out. */
    public Unknown.Source leftOutOf(String className) {
        return new LeftOut(machine.lessons, className);
    }

    private record LeftOut(Lessons lessons, String className) implements Unknown.Source {
        @Override
        public RuntimeException needed() {
            return Restart.ofMachine(() -> lessons.withdrawn.add(className));
        }
    }

    /** Starts the search again without the optional patches of a class, if they are in use. Those of threads and groups go together. */
    public void needReal(String className) {
        if (usesModels(className)) {
            throw leftOutOf(className).needed();
        }
    }
}
