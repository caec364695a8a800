package org.poolproof.checker.mutants;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;
import org.objectweb.asm.tree.ClassNode;
import org.pitest.classinfo.ClassName;
import org.pitest.mutationtest.engine.MutationDetails;
import org.pitest.mutationtest.engine.gregor.GregorMutater;
import org.pitest.mutationtest.engine.gregor.config.Mutator;
import org.poolproof.checks.result.Layer;
import org.poolproof.checks.run.ClassFiles;

/**
 * Every mutant that PIT's default mutators make of {@code core}, and of the classes of {@code executor} in which
 * threads meet. One is named after its method, its position among that
 * method's mutants of the same kind, and the kind: {@code WorkerLifecycle.startThread-2-void-method-call}. The {@link Weakenings} follow them.
 */
final class Mechanical {
    /** With the queue's whole package, these are the classes of {@code executor} that are mutated. */
    private static final List<String> TIMERS =
            List.of(Targets.SCHEDULER, Targets.SCHEDULED_HOST, Targets.TIMER_QUEUE, Targets.DEADLINE_HEAP);

    private static final List<String> HOSTS = List.of(Targets.POOL_HOST, Targets.WAITING_ROOM);

    /** This method of the queue changes only when a JVM links some calls, which no layer can tell. */
    private static final String REHEARSAL = "rehearse";

    private Mechanical() {}

    static List<Mutant> of(ClassFiles files) {
        List<Mutant> mutants = new ArrayList<>();
        Map<String, Integer> counts = new HashMap<>();
        for (String owner : classes(files)) {
            List<MutationDetails> found = mutater(files).findMutations(ClassName.fromString(owner));
            for (MutationDetails details : SourceChanges.among(found, Workbench.read(owner, files))) {
                String method = nameOf(owner, details.getMethod());
                if (details.getMethod().equals(REHEARSAL)
                        || details.getDescription().endsWith("::" + REHEARSAL)) {
                    continue;
                }
                String kind = kindOf(details);
                int position = counts.merge(method + " " + kind, 1, Integer::sum);
                String line = details.getFilename() + ":" + details.getLineNumber();
                mutants.add(new Mutant(
                        method + "-" + position + "-" + kind,
                        line + ": " + details.getDescription().replaceAll("\\w+/", "") + ".",
                        null,
                        line,
                        List.of(firstToTry(owner)),
                        source -> Map.of(
                                owner,
                                mutater(source).getMutation(details.getId()).getBytes())));
            }
        }
        mutants.addAll(Weakenings.of(files));
        return mutants;
    }

    /** The word is the prover's ground. Most changes to the protocol fail in the explorer's smallest scenarios. */
    private static CheckSelection firstToTry(String owner) {
        if (owner.startsWith(Targets.QUEUE_PACKAGE)) {
            return CheckSelection.explored("default queue");
        }
        if (TIMERS.contains(owner)) {
            return CheckSelection.explored("scheduled pool", "options (");
        }
        if (owner.equals(Targets.POOL_HOST)) {
            return CheckSelection.explored("options (", "hooks and", "blocked submitters (");
        }
        if (owner.equals(Targets.WAITING_ROOM)) {
            return CheckSelection.explored("block");
        }
        boolean ofTheWord = owner.startsWith(Targets.CORE) && !owner.startsWith(Targets.PROTOCOL_PACKAGE);
        return CheckSelection.of(ofTheWord ? Layer.PROVE : Layer.EXPLORE);
    }

    /** The {@code Class.method} that a mutant's name begins with. */
    static String methodOf(String name) {
        return name.split("-", 2)[0];
    }

    /** {@code Class.method}, in characters that any file name may have. */
    static String nameOf(String owner, String method) {
        return Targets.simpleName(owner) + "." + method.replaceAll("[<>]", "");
    }

    /** The classes to mutate. Those of a package are found by use, so that a class which a user adds is among them. */
    static List<String> classes(ClassFiles files) {
        return Stream.of(
                        usedWithin(type -> type.startsWith(Targets.CORE), Targets.PROTOCOL, files),
                        HOSTS,
                        TIMERS,
                        usedWithin(type -> type.startsWith(Targets.QUEUE_PACKAGE), Targets.QUEUE, files))
                .flatMap(Collection::stream)
                .toList();
    }

    static SortedSet<String> usedWithin(Predicate<String> within, String root, ClassFiles files) {
        SortedSet<String> found = new TreeSet<>(List.of(root));
        Deque<String> unread = new ArrayDeque<>(found);
        Remapper mentions = new Remapper(Opcodes.ASM9) {
            @Override
            public String map(String type) {
                if (within.test(type) && found.add(type)) {
                    unread.add(type);
                }
                return type;
            }
        };
        while (!unread.isEmpty()) {
            Workbench.read(unread.remove(), files).accept(new ClassRemapper(new ClassNode(), mentions));
        }
        return found;
    }

    private static GregorMutater mutater(ClassFiles files) {
        return new GregorMutater(
                name -> Optional.ofNullable(files.find(name.replace('.', '/'))), method -> true, Mutator.newDefaults());
    }

    private static String kindOf(MutationDetails details) {
        return SourceChanges.mutatorOf(details)
                .replaceAll("(ReturnVals|Returns)Mutator", "Return")
                .replace("Mutator", "")
                .replaceAll("(?<=[a-z])(?=[A-Z])|_", "-")
                .toLowerCase(Locale.ROOT);
    }
}
