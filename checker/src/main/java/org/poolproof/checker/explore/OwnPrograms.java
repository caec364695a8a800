package org.poolproof.checker.explore;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.poolproof.checker.explore.driver.OwnProgramDriver;
import org.poolproof.checker.explore.programs.AgainstAList;
import org.poolproof.checker.explore.programs.HostContract;
import org.poolproof.checker.explore.programs.HostPaths;
import org.poolproof.checker.explore.programs.HostedQueue;
import org.poolproof.checker.explore.programs.OptionPaths;
import org.poolproof.checker.explore.programs.OwnProgram;
import org.poolproof.checker.explore.programs.ProtocolOrder;
import org.poolproof.checker.explore.programs.QueueOrder;
import org.poolproof.checker.explore.programs.QueuePaths;
import org.poolproof.checker.explore.programs.ReadyTasks;
import org.poolproof.checker.explore.programs.RoomPaths;
import org.poolproof.checker.explore.programs.SizingPaths;
import org.poolproof.checker.explore.programs.TimerOrder;
import org.poolproof.checker.explore.programs.TimerPaths;
import org.poolproof.checks.result.Invariant;
import org.poolproof.explorer.vm.Subject;

/** The checks of the short programs on our pools, which are searched to the end under Java's memory model. */
final class OwnPrograms {
    private OwnPrograms() {}

    static List<ScenarioCheck> all() {
        return Stream.of(
                        checks("memory order of the protocol", ProtocolOrder.values()),
                        checks("memory order of the default queue", QueueOrder.values()),
                        checks("memory order of the scheduled pool", TimerOrder.values()),
                        checks("options", OptionPaths.values()),
                        checks("sizing", SizingPaths.values()),
                        checks("a ready task of the default queue", ReadyTasks.values()),
                        checks("hooks and strange tasks", HostPaths.values()),
                        checks("blocked submitters", RoomPaths.values()),
                        checks("calls on the default queue", QueuePaths.values()),
                        checks("calls on the scheduled pool", TimerPaths.values()),
                        checks("against a list", AgainstAList.values()),
                        contract())
                .flatMap(List::stream)
                .toList();
    }

    private static <P extends Enum<P> & OwnProgram> List<ScenarioCheck> checks(String kind, P[] programs) {
        return Stream.of(programs)
                .map(program -> check(kind, program.name(), program))
                .toList();
    }

    private static List<ScenarioCheck> contract() {
        return Stream.of(HostedQueue.Kind.values())
                .flatMap(kind -> Stream.of(HostContract.Clause.values())
                        .map(clause -> check("host contract", kind + ": " + clause, new HostContract(kind, clause))))
                .toList();
    }

    private static ScenarioCheck check(String kind, String constant, OwnProgram program) {
        String name = kind + " (" + constant.toLowerCase(Locale.ROOT).replace('_', ' ') + ")";
        ScenarioCheck check =
                new ScenarioCheck(name, List.of(), OwnProgramDriver.class, new OwnProgramDriver.Chosen(program));
        check.invariants.retainAll(Set.of(Invariant.TERMINATES));
        check.asDocumented = true;
        check.memory = Subject.Memory.JAVA;
        check.notes.add(
                "A program of its own, whose tasks do only what it says. The clock moves only when it says so, or a timed wait expires.");
        return check;
    }
}
