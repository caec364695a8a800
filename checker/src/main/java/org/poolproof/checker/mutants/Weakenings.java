package org.poolproof.checker.mutants;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;
import org.poolproof.checks.run.ClassFiles;

/**
 * The mechanical mutants that weaken one synchronised access of {@code core} or {@code executor} by one step. One is named
 * after its method, its variable, its position among those that are alike, and the order that it is left with: {@code
 * Worker.markIdle-flag-1-weakened-to-release}.
 */
final class Weakenings {
    private static final String MARK = "-weakened-to-";

    /** An update can lose either half of its ordering. */
    private static final Map<String, List<String>> ONE_STEP_DOWN = Map.of(
            "getVolatile", List.of("getAcquire"),
            "getAcquire", List.of("getOpaque"),
            "getOpaque", List.of("getPlain"),
            "setVolatile", List.of("setRelease"),
            "setRelease", List.of("setOpaque"),
            "setOpaque", List.of("setPlain"),
            "compareAndSet", List.of("compareAndExchangeAcquire", "compareAndExchangeRelease"),
            "getAndAdd", List.of("getAndAddAcquire", "getAndAddRelease"));

    private Weakenings() {}

    static boolean isOne(Mutant mutant) {
        return mutant.name().contains(MARK);
    }

    static List<Mutant> of(ClassFiles files) {
        List<Mutant> mutants = new ArrayList<>();
        Map<String, Integer> counts = new HashMap<>();
        for (String name : Mechanical.usedWithin(Targets::isShipped, Targets.FACTORIES, files)) {
            ClassNode owner = Workbench.read(name, files);
            for (MethodNode method : owner.methods) {
                // No other thread has the object while its constructor runs.
                if (method.name.startsWith("<")) {
                    continue;
                }
                for (List<Access> copies : byLine(Access.in(owner, method, files))) {
                    Access access = copies.get(0);
                    for (String weaker : ONE_STEP_DOWN.getOrDefault(access.mode(), List.of())) {
                        String place = Mechanical.nameOf(name, method.name) + "-" + access.variable();
                        String order = weaker.replaceAll(".*(?=[A-Z])", "").toLowerCase(Locale.ROOT);
                        int position = counts.merge(place + " " + order, 1, Integer::sum);
                        Edit edit = bench -> WeakerAccess.replace(bench.edit(name), method, copies, weaker);
                        mutants.add(new Mutant(
                                place + "-" + position + MARK + order,
                                "%s:%s: %s of %s becomes %s."
                                        .formatted(
                                                owner.sourceFile,
                                                access.line(),
                                                access.mode(),
                                                access.variable(),
                                                weaker),
                                null,
                                null,
                                List.of(scenariosFor(name)),
                                source -> Workbench.apply(List.of(edit), source)));
                    }
                }
            }
        }
        return mutants;
    }

    /** Those that use the class, and are small enough to search with every stale read. No other check is sure to show one. */
    private static CheckSelection scenariosFor(String owner) {
        String names;
        if (owner.startsWith(Targets.CORE) || owner.equals(Targets.EXECUTOR + "ThreadPoolExecutor")) {
            names = "memory order of the protocol";
        } else if (owner.startsWith(Targets.QUEUE_PACKAGE)) {
            names = "memory order of the default queue";
        } else if (owner.matches(".*/(Pool|SelfRemoving)Task")) {
            names = "options (";
        } else {
            names = "memory order of the scheduled pool";
        }
        return CheckSelection.explored(names);
    }

    /** Makes the accesses of one mode to {@code variable}, in the method called {@code caller}, {@code weaker}. */
    static Edit weaken(String owner, String caller, String variable, String mode, String weaker) {
        return bench -> {
            ClassNode node = bench.edit(owner);
            for (MethodNode method : node.methods) {
                List<Access> found = !method.name.equals(caller)
                        ? List.of()
                        : Access.in(node, method, bench.files()).stream()
                                .filter(access -> access.variable().equals(variable)
                                        && access.mode().equals(mode))
                                .toList();
                if (!found.isEmpty()) {
                    WeakerAccess.replace(node, method, found, weaker);
                    return;
                }
            }
            throw new DoesNotApply(Targets.simpleName(owner) + "." + caller + " has no " + mode + " of " + variable);
        };
    }

    /** The compiler's copies of a {@code finally} block change together. */
    private static List<List<Access>> byLine(List<Access> accesses) {
        return List.copyOf(accesses.stream()
                .collect(groupingBy(
                        access -> List.of(access.line(), access.variable(), access.mode()),
                        LinkedHashMap::new,
                        toList()))
                .values());
    }
}
