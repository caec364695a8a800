package org.poolproof.checks.run;

import java.util.ArrayList;
import java.util.List;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.Layer;

/** Gathers what an engine finds, for a caller that judges it afterwards. */
public final class Collector implements Results {
    private final List<Check> checks = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();

    /** Runs {@code engine}. If it throws, or reports nothing, that is one more check, which is inconclusive. */
    public static Collector run(Layer layer, Engine engine, RunOptions options) throws InterruptedException {
        Collector collector = new Collector();
        Check.Draft whole = Check.of(layer, "(whole layer)", List.of(), List.of(layer.label()));
        try {
            engine.run(options, collector);
        } catch (UsageException e) {
            throw e;
        } catch (RuntimeException | Error e) {
            collector.add(whole.inconclusive("the engine failed: " + e));
        }
        if (collector.checks().isEmpty()) {
            collector.add(whole.inconclusive("the layer reported no check"));
        }
        return collector;
    }

    @Override
    public synchronized void add(Check check) {
        checks.add(check);
    }

    @Override
    public synchronized void note(String sentence) {
        notes.add(sentence);
    }

    public synchronized List<Check> checks() {
        return List.copyOf(checks);
    }

    public synchronized List<String> notes() {
        return List.copyOf(notes);
    }
}
