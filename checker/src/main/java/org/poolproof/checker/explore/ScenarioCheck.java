package org.poolproof.checker.explore;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.poolproof.checker.explore.driver.LongTasksProgram;
import org.poolproof.checker.explore.driver.PoolProgram;
import org.poolproof.checker.explore.driver.Scenario;
import org.poolproof.checker.explore.driver.ScheduledProgram;
import org.poolproof.checker.explore.driver.Variant;
import org.poolproof.checks.result.Invariant;
import org.poolproof.explorer.guest.Program;
import org.poolproof.explorer.search.World;
import org.poolproof.explorer.vm.Subject;

/** A scenario with the program that plays it, what its check claims, and what it says that it leaves out. */
final class ScenarioCheck {
    static final Set<Invariant> OF_A_SHUTDOWN = Set.of(Invariant.CLOSED_AFTER_SHUTDOWN, Invariant.TERMINATED_ONCE);

    final String name;
    final Class<? extends Program> program;

    /** The options that select it, after those that name the pool. */
    final List<String> arguments;

    /** What the program may ask for by {@code Vm.given}. */
    final List<Object> given;

    /** Those that it can refute. */
    final Set<Invariant> invariants = EnumSet.complementOf(EnumSet.of(Invariant.WORD_LAYOUT));

    /** Those that no scenario can check on this pool. */
    final Set<Invariant> impossible = EnumSet.noneOf(Invariant.class);

    final List<String> notes = new ArrayList<>();

    /** The memory model, unless the user chooses one. */
    Subject.Memory memory = Subject.Memory.JAVA_IF_SMALL;

    /** Whether it also checks documented behaviour that no invariant states. */
    boolean asDocumented;

    /** With no {@code arguments}, only its name selects it. */
    ScenarioCheck(String name, List<String> arguments, Class<? extends Program> program, Object... given) {
        this.name = name;
        this.arguments = arguments.isEmpty() ? List.of("--only", name) : arguments;
        this.program = program;
        this.given = new ArrayList<>(List.of(given));
    }

    /** The check of a scenario that {@code arguments} describe in full. */
    static ScenarioCheck plain(Class<? extends PoolProgram> program, Scenario scenario, List<String> arguments) {
        Variant variant = Variant.of(scenario.awaitsTermination());
        return new ScenarioCheck(Scenario.nameOf(arguments), arguments, program, scenario, variant)
                .fitted(scenario, variant);
    }

    static ScenarioCheck named(String name, Class<? extends PoolProgram> program, Scenario scenario, Variant variant) {
        return new ScenarioCheck(name, List.of(), program, scenario, variant).fitted(scenario, variant);
    }

    private ScenarioCheck fitted(Scenario scenario, Variant variant) {
        if (scenario.shutdown() == Scenario.Shutdown.NONE
                && !variant.has(LongTasksProgram.Feature.THEN_SHUTDOWN)
                && !variant.has(ScheduledProgram.Feature.SHUTDOWN_THEN_CHANGE_POLICY)) {
            leaveOut(OF_A_SHUTDOWN, "nothing shuts the pool down");
        } else if (!variant.awaits() && !variant.has(LongTasksProgram.Feature.AWAITERS)) {
            notes.add("No thread calls awaitTermination; one does with one task, a core worker and no resize.");
        }
        if (scenario.needsOurBuilder()) {
            leaveOut(Set.of(Invariant.TERMINATED_ONCE), "a pool from the builder has no hook");
        }
        return this;
    }

    void leaveOut(Set<Invariant> some, String why) {
        List<String> labels = some.stream()
                .sorted()
                .filter(invariants::remove)
                .map(Invariant::label)
                .toList();
        if (!labels.isEmpty()) {
            notes.add("Not checked, since " + why + ": " + String.join(", ", labels) + ".");
        }
    }

    /** The variant of a program that drives a pool; null for any other. */
    @Nullable
    Variant variant() {
        return given.size() > 1 ? (Variant) given.get(1) : null;
    }

    /** What the program is given, with {@code changes} in place of the values of their types. */
    Subject subject(World world, Object... changes) {
        return world.scenario(
                program, Stream.concat(Stream.of(changes), given.stream()).toArray());
    }
}
