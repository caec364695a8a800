package org.poolproof.checker.explore;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.poolproof.checker.explore.driver.JdkPoolProgram;
import org.poolproof.checker.explore.driver.OurPoolProgram;
import org.poolproof.checks.result.Invariant;
import org.poolproof.checks.run.PoolSpec;
import org.poolproof.explorer.guest.Program;

/**
 * One check of the explorer: a program, and what to tell the user about it.
 *
 * @param settings the integers and strings that the program may ask for
 * @param invariants those that it can refute
 * @param asDocumented whether it also checks documented behaviour that no invariant states
 * @param arguments the options that select it, after those that name the pool
 * @param notes what it does not check, a sentence each
 */
record Job(
        String name,
        Class<? extends Program> program,
        Map<String, Object> settings,
        Set<Invariant> invariants,
        boolean asDocumented,
        List<String> arguments,
        List<String> notes) {

    static Job of(Scenario scenario, PoolSpec pool) {
        Set<Invariant> invariants = EnumSet.complementOf(EnumSet.of(Invariant.WORD_LAYOUT));
        List<String> notes = new ArrayList<>();
        if (scenario.shutdown() == Scenario.Shutdown.NONE) {
            invariants.removeAll(Set.of(Invariant.CLOSED_AFTER_SHUTDOWN, Invariant.TERMINATED_ONCE));
            notes.add("Not checked, since nothing shuts the pool down: closed-after-shutdown, terminated-once.");
        } else if (scenario.needsOurBuilder()) {
            invariants.remove(Invariant.TERMINATED_ONCE);
            notes.add("Not checked, since a pool from the builder has no hook: terminated-once.");
        }
        if (scenario.shutdown() != Scenario.Shutdown.NONE && waiters(scenario) == 0) {
            notes.add("No thread calls awaitTermination; one does with one task, a core worker and no resize.");
        }
        return new Job(
                scenario.name(), programOf(pool), settingsOf(scenario), invariants, false, scenario.arguments(), notes);
    }

    /** This job with another program and some other settings. No scenario option selects it, so {@code --only} does. */
    Job variant(String title, Class<? extends Program> other, Map<String, Integer> changes) {
        Map<String, Object> changed = new HashMap<>(settings);
        changed.putAll(changes);
        return new Job(title, other, changed, invariants, asDocumented, List.of("--only", title), notes);
    }

    Job alsoAsDocumented() {
        return new Job(name, program, settings, invariants, true, arguments, notes);
    }

    private static Class<? extends Program> programOf(PoolSpec pool) {
        return pool.equals(PoolSpec.JDK) ? JdkPoolProgram.class : OurPoolProgram.class;
    }

    /** How many of the closing threads go on to wait for termination. Each multiplies the states by ten or so. */
    private static int waiters(Scenario scenario) {
        boolean oneTask = scenario.submitters() == 1 && scenario.tasks() == 1;
        return oneTask && scenario.core() > 0 && scenario.resize() == null ? 1 : 0;
    }

    private static Map<String, Object> settingsOf(Scenario scenario) {
        Map<String, Object> settings = new HashMap<>();
        settings.put("submitters", scenario.submitters());
        settings.put("tasks", scenario.tasks());
        settings.put("core", scenario.core());
        settings.put("max", scenario.max());
        settings.put("queue", scenario.queue());
        settings.put("shutdown", scenario.shutdown().graceful() ? 1 : 0);
        settings.put("shutdownNow", scenario.shutdown().now() ? 1 : 0);
        settings.put("waiters", waiters(scenario));
        settings.put("threadFailures", scenario.threadFailures());
        settings.put("heapFailures", scenario.heapFailures());
        settings.put("coreTimeout", scenario.coreTimeout() ? 1 : 0);
        settings.put("growFirst", scenario.growFirst() ? 1 : 0);
        settings.put("blockingSubmit", scenario.blockingSubmit() ? 1 : 0);
        if (scenario.resize() != null) {
            settings.put("newCore", scenario.resize().core());
            settings.put("newMax", scenario.resize().max());
        }
        return settings;
    }
}
