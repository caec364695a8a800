package org.poolproof.checker.junit;

import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.poolproof.checker.cli.Main;
import org.poolproof.checker.cli.Preset;
import org.poolproof.checker.explore.Conjecture;
import org.poolproof.checker.explore.ExploreEngine;
import org.poolproof.checker.explore.ExploreOptions;
import org.poolproof.checker.explore.PoolState;
import org.poolproof.checker.explore.Study;
import org.poolproof.checks.result.Layer;
import org.poolproof.checks.run.ClassFiles;
import org.poolproof.checks.run.Collector;
import org.poolproof.checks.run.Engine;
import org.poolproof.checks.run.MethodName;
import org.poolproof.checks.run.PoolSpec;
import org.poolproof.checks.run.RunOptions;
import org.poolproof.checks.run.Shard;
import org.poolproof.checks.run.UsageException;
import org.poolproof.explorer.search.Question;
import org.poolproof.lincheck.run.LincheckEngine;
import org.poolproof.stress.run.StressEngine;

/**
 * Checks a pool from a test, in JUnit or any other framework that takes an {@link AssertionError} as a failure.
 *
 * <pre>{@code
 * PoolCheck.of(Pools.class, "create").run(Layer.EXPLORE, PoolOptions.quick().sizes(1, 2)).assertPassed();
 * }</pre>
 *
 * <p>Each method that takes strings takes the options of the command of its name, and returns only if everything passed. A violation or an
 * inconclusive result throws an {@code AssertionError} that holds the trace or the reason, and a wrong option or method
 * throws an {@link IllegalArgumentException}. The report goes to {@code --out}, or else to a temporary folder that is
 * kept only after a failure. The pool's code is run, and is not sandboxed.
 *
 * <p>Instances are immutable.
 */
public final class PoolCheck {
    private final @Nullable MethodName factory;
    private final List<Conjecture> conjectures;

    /** Where the named classes lie. The test's other classes are found through this JVM. */
    private final List<Path> classPath;

    private PoolCheck(@Nullable MethodName factory, List<Conjecture> conjectures, List<Path> classPath) {
        this.factory = factory;
        this.conjectures = conjectures;
        this.classPath = classPath;
    }

    /**
     * Names the pool that a method of yours makes.
     *
     * @param owner the class that declares the method
     * @param method a public static method that returns an {@code Executor}, and takes no arguments or
     *     {@code (int core, int max, int queue)}
     * @return a check of that pool
     */
    public static PoolCheck of(Class<?> owner, String method) {
        return new PoolCheck(new MethodName(owner.getName(), method), List.of(), withHomeOf(owner, List.of()));
    }

    /**
     * Names Poolproof's own pool, on which to try a conjecture.
     *
     * @return a check of that pool
     */
    public static PoolCheck ofPoolproof() {
        return new PoolCheck(null, List.of(), List.of());
    }

    /**
     * Adds a conjecture, which {@link #explore} checks in every state.
     *
     * @param owner the class that declares the method
     * @param method a public static boolean method that takes a {@link PoolState}
     * @return a check of the same pool, with the conjecture
     */
    public PoolCheck invariant(Class<?> owner, String method) {
        return with(Question.Kind.INVARIANT, owner, method);
    }

    /**
     * Asks that some state meet a predicate. The check that passes holds a shortest witness.
     *
     * @param owner the class that declares the method
     * @param method a public static boolean method that takes a {@link PoolState}
     * @return a check of the same pool, with the question
     */
    public PoolCheck reachable(Class<?> owner, String method) {
        return with(Question.Kind.REACHABLE, owner, method);
    }

    /**
     * Asks that every fair run come to a state that meets a predicate.
     *
     * @param owner the class that declares the method
     * @param method a public static boolean method that takes a {@link PoolState}
     * @return a check of the same pool, with the question
     */
    public PoolCheck eventually(Class<?> owner, String method) {
        return with(Question.Kind.EVENTUALLY, owner, method);
    }

    /**
     * Asks that every step meet a predicate, even one that changes nothing.
     *
     * @param owner the class that declares the method
     * @param method a public static boolean method that takes the {@link PoolState} before and the one after
     * @return a check of the same pool, with the question
     */
    public PoolCheck step(Class<?> owner, String method) {
        return with(Question.Kind.STEP, owner, method);
    }

    private PoolCheck with(Question.Kind kind, Class<?> owner, String method) {
        Conjecture added = new Conjecture(kind, new MethodName(owner.getName(), method));
        return new PoolCheck(
                factory, Stream.concat(conjectures.stream(), Stream.of(added)).toList(), withHomeOf(owner, classPath));
    }

    /**
     * Searches every interleaving: of one scenario if {@code options} describe one, and else of a matrix.
     *
     * @param options those of {@code poolproof explore}, a word each
     */
    public void explore(String... options) {
        runCommand(Layer.EXPLORE, options);
    }

    /**
     * Runs the whole-pool scenarios under Lincheck, in a child JVM.
     *
     * @param options those of {@code poolproof lincheck}, a word each
     */
    public void lincheck(String... options) {
        runCommand(Layer.LINCHECK, options);
    }

    /**
     * Runs the whole-pool races under jcstress, in child JVMs.
     *
     * @param options those of {@code poolproof stress}, a word each
     */
    public void stress(String... options) {
        runCommand(Layer.STRESS, options);
    }

    /**
     * Runs one layer, and writes no report. Its logs are in a temporary folder that is kept unless it passes.
     *
     * @param layer any but {@code PROVE}; only {@code EXPLORE} takes a scenario, a limit of states or a conjecture
     * @param options what to run
     * @return what was found, whatever the verdict: call {@link PoolResult#assertPassed} to fail the test
     * @throws InterruptedException if the calling thread is interrupted
     */
    public PoolResult run(Layer layer, PoolOptions options) throws InterruptedException {
        try {
            Engine engine = engine(layer, options);
            Path logs = Files.createTempDirectory("poolproof-");
            PoolResult result = new PoolResult(
                    layer,
                    Collector.run(
                            layer,
                            engine,
                            new RunOptions(classPath, options.budget, options.only, Shard.WHOLE, false, logs)));
            // An engine may answer an interrupt by returning early, which must not look like its end.
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            if (result.verdict().passed()) {
                delete(logs);
            }
            return result;
        } catch (UsageException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Engine engine(Layer layer, PoolOptions options) {
        PoolSpec pool = factory == null ? PoolSpec.POOLPROOF : PoolSpec.parse(factory.toString(), classPath);
        Study study = new Study(
                conjectures.stream().map(each -> each.found(classPath)).toList(), options.graph);
        if (layer != Layer.EXPLORE
                && (options.scenario() != null || options.maxStates != null || !study.equals(Study.NONE))) {
            throw new UsageException("only the explorer takes a scenario, a limit of states, a conjecture or a graph");
        }
        return switch (layer) {
            case EXPLORE ->
                new ExploreEngine(new ExploreOptions(options.scenario(), pool, options.maxStates).asking(study));
            case LINCHECK -> new LincheckEngine(pool);
            case STRESS -> new StressEngine(pool);
            case PROVE -> throw new UsageException("the prover checks a word, not a pool; run poolproof prove");
        };
    }

    private static List<Path> withHomeOf(Class<?> owner, List<Path> entries) {
        return owner.getProtectionDomain().getCodeSource() == null
                ? entries
                : Stream.concat(entries.stream(), Stream.of(ClassFiles.locationOf(owner)))
                        .distinct()
                        .toList();
    }

    private void runCommand(Layer layer, String[] options) {
        try {
            Path scratch = Files.createTempDirectory("poolproof-");
            StringWriter output = new StringWriter();
            int status = Main.run(
                    layer,
                    new Preset(factory, conjectures, classPath, scratch),
                    List.of(options),
                    new PrintWriter(output));
            if (status == 0 || status == Main.USAGE || !Files.exists(scratch.resolve("index.html"))) {
                delete(scratch);
            }
            if (status == Main.USAGE) {
                throw new IllegalArgumentException(output.toString().strip());
            }
            if (status != 0) {
                throw new AssertionError("poolproof " + layer.label() + " did not pass:\n"
                        + output.toString().strip());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void delete(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
        }
    }
}
