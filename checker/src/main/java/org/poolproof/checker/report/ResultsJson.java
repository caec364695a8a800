package org.poolproof.checker.report;

import static java.util.Objects.requireNonNull;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonDeserializer;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import com.google.gson.JsonSerializer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.Labelled;
import org.poolproof.checks.result.Layer;
import org.poolproof.checks.result.MutantResult;
import org.poolproof.checks.result.Replayed;
import org.poolproof.checks.result.Verdict;
import org.poolproof.checks.run.UsageException;

/** {@code results.json}. Its member names are those of the records, so renaming a component breaks the schema. */
public final class ResultsJson {
    private static final int SCHEMA = 1;
    private static final Gson GSON = gson();

    private ResultsJson() {}

    static String write(Run run) {
        JsonObject json = new JsonObject();
        json.addProperty("schema", SCHEMA);
        json.addProperty("status", run.status().label());
        json.asMap().putAll(GSON.toJsonTree(run).getAsJsonObject().asMap());
        JsonArray faults = json.getAsJsonArray("faults");
        for (int i = 0; i < faults.size(); i++) {
            JsonObject fault = faults.get(i).getAsJsonObject();
            fault.addProperty("status", run.faults().get(i).status().label());
            fault.getAsJsonArray("attempts").forEach(ResultsJson::dropUnlessOutOfTime);
        }
        json.getAsJsonArray("checks").forEach(ResultsJson::dropUnlessOutOfTime);
        return GSON.toJson(json) + "\n";
    }

    private static void dropUnlessOutOfTime(JsonElement row) {
        row.getAsJsonObject().asMap().remove("outOfTime", new JsonPrimitive(false));
    }

    /**
     * Reads a run. Each {@code status} is judged afresh from the rows.
     *
     * @throws UsageException if {@code file} is not of schema 1
     */
    public static Run read(Path file) {
        try {
            JsonObject json = JsonParser.parseString(Files.readString(file)).getAsJsonObject();
            int schema = requireNonNull(json.get("schema"), "schema").getAsInt();
            if (schema != SCHEMA) {
                throw new JsonParseException("it has schema " + schema);
            }
            Run run = GSON.fromJson(json, Run.class);
            run.checks().forEach(ResultsJson::validate);
            run.parts().forEach(part -> part.machine().release());
            return run;
        } catch (IOException | RuntimeException e) {
            Throwable cause = e;
            while (cause.getCause() != null) {
                cause = cause.getCause();
            }
            String why = cause instanceof NullPointerException ? "a member is missing" : cause.getMessage();
            throw new UsageException("cannot read " + file + " as results of schema " + SCHEMA + ": "
                    + String.valueOf(why).lines().findFirst().orElse(""));
        }
    }

    /** Gson leaves null what the file leaves out. */
    private static void validate(Check check) {
        Stream.of(check.layer(), check.name(), check.verdict(), check.outcomes())
                .forEach(member -> requireNonNull(member));
        Stream.of(check.invariants(), check.violated(), check.repeat(), check.notes())
                .flatMap(List::stream)
                .forEach(member -> requireNonNull(member));
        if (check.verdict().passed() && (check.verdict() != check.layer().pass() || check.count() < 1)) {
            throw new JsonParseException("'" + check.name() + "' claims a pass that its layer cannot have given");
        }
    }

    private static Gson gson() {
        GsonBuilder builder = new GsonBuilder().setPrettyPrinting().disableHtmlEscaping();
        Stream.of(Layer.class, Replayed.class, Verdict.class, MutantResult.Status.class)
                .forEach(kind -> byLabel(builder, kind));
        JsonSerializer<Double> toMilliseconds =
                (seconds, type, context) -> new JsonPrimitive(Math.round(seconds * 1000) / 1000.0);
        return builder.registerTypeAdapter(Double.class, toMilliseconds)
                .registerTypeAdapter(double.class, toMilliseconds)
                .create();
    }

    private static <E extends Labelled> void byLabel(GsonBuilder builder, Class<E> kind) {
        JsonSerializer<E> writer = (constant, type, context) -> new JsonPrimitive(constant.label());
        JsonDeserializer<E> reader = (json, type, context) -> Stream.of(kind.getEnumConstants())
                .filter(constant -> constant.label().equals(json.getAsString()))
                .findFirst()
                .orElseThrow(() -> new JsonParseException(json + " is an unknown value"));
        builder.registerTypeAdapter(kind, writer).registerTypeAdapter(kind, reader);
    }
}
