package org.poolproof.checker.report;

import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.Layer;
import org.poolproof.checks.result.MutantResult;
import org.poolproof.checks.result.Trace;
import org.poolproof.checks.run.Shard;

/** Runs to make reports of. */
final class Samples {
    /** What a class name or an exception's message may hold. */
    static final String MARKUP = "<img src=x onerror=\"document.title='ran'\"> ]]> &amp; {{title}} </pre></table> 'é'";

    private Samples() {}

    static Path storedFile() throws URISyntaxException {
        return Path.of(Samples.class.getResource("schema-1.json").toURI());
    }

    static RunPart part(Shard shard, boolean finished, Layer... layers) {
        return new RunPart(
                List.of(layers.length == 0 ? "mutants" : "verify"),
                null,
                List.of(layers),
                List.of(),
                shard,
                new RunPart.Machine("17.0.15+6", "Linux", "amd64", 2),
                "2026-01-01T00:00:00Z",
                1.5,
                finished);
    }

    static Run run(RunPart part, Check... checks) {
        return new Run("0.1.0", "0badc0de", List.of(part), List.of(), List.of(checks), List.of(), null);
    }

    static Check.Draft draft(Layer layer, String name, String... invariants) {
        return Check.of(layer, name, List.of(invariants), List.of(layer.label()))
                .measured(0.5, 10);
    }

    /** A run with {@code text} in every place where an engine or a user can put text. */
    static Run saying(String text) {
        List<String> texts = List.of(text);
        Trace trace = new Trace(text, List.of(new Trace.Step(text, text, text, 0, text, 0, texts)), text);
        Check.Draft draft = Check.of(Layer.STRESS, text, texts, texts)
                .notes(texts)
                .outcomes(List.of(new Check.Outcome(text, false, 1, text)));
        MutantResult.Attempt attempt = new MutantResult.Attempt(Layer.PROVE, MutantResult.Status.INCONCLUSIVE, 1, text);
        RunPart.Machine machine = new RunPart.Machine("17", text, text, 1);
        return new Run(
                text,
                text,
                List.of(new RunPart(texts, text, List.of(Layer.STRESS), texts, Shard.WHOLE, machine, text, 1, true)),
                List.of(new Run.Note(null, text), new Run.Note(Layer.STRESS, text)),
                List.of(draft.violated(texts, trace), draft.inconclusive(text)),
                List.of(new MutantResult(text, text, text, List.of(attempt), text, texts)),
                null);
    }
}
