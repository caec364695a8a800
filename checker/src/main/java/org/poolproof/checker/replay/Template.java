package org.poolproof.checker.replay;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A piece of a reproducer's source, with holes written {@code ${name}}, and optional lines between {@code #if name} and
 * {@code #end}. What fills a hole is never searched for either.
 */
final class Template {

    private static final Pattern HOLE = Pattern.compile("\\$\\{(\\w+)}");

    /** One with no other inside it. */
    private static final Pattern SECTION = Pattern.compile("(?m)^#if (\\w+)\n([^#]*)^#end\n");

    private final Map<String, Boolean> sections = new HashMap<>();
    private String source;
    private final Map<String, String> fillings = new HashMap<>();

    private Template(String source) {
        this.source = source;
    }

    static Template named(String name) {
        try (InputStream in = Objects.requireNonNull(Template.class.getResourceAsStream(name + ".txt"), name)) {
            return new Template(new String(in.readAllBytes(), StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Fills a hole with code. */
    Template with(String hole, Object code) {
        fillings.put(hole, code.toString());
        return this;
    }

    /** Fills holes with string literals. */
    Template withText(Map<String, String> texts) {
        texts.forEach((hole, text) -> with(hole, literal(text)));
        return this;
    }

    Template when(String section, boolean isKept) {
        sections.put(section, isKept);
        return this;
    }

    /** Leaves out the lines in which {@code regex} is found. */
    Template without(String regex) {
        source = source.replaceAll("(?m)^.*(" + regex + ").*\n", "");
        return this;
    }

    String text() {
        String kept = source;
        while (SECTION.matcher(kept).find()) {
            kept = SECTION.matcher(kept)
                    .replaceAll(section -> Objects.requireNonNull(sections.get(section.group(1)), section.group(1))
                            ? Matcher.quoteReplacement(section.group(2))
                            : "");
        }
        return HOLE.matcher(kept)
                .replaceAll(hole ->
                        Matcher.quoteReplacement(Objects.requireNonNull(fillings.get(hole.group(1)), hole.group())));
    }

    /** In ASCII, so that the file reads the same under every default encoding. */
    static String literal(String text) {
        return text.chars()
                .mapToObj(c -> c == '"' || c == '\\'
                        ? "\\" + (char) c
                        : c < ' '
                                ? String.format(Locale.ROOT, "\\%03o", c)
                                : c > '~' ? String.format(Locale.ROOT, "\\u%04x", c) : Character.toString(c))
                .collect(Collectors.joining("", "\"", "\""));
    }

    static String literals(Collection<String> texts) {
        return texts.stream().map(Template::literal).collect(Collectors.joining(", "));
    }

    /** For a comment of one line, which a backslash could end by way of a Unicode escape. */
    static String comment(String text) {
        return text.replaceAll("[^ -~]|\\\\(?=u)", "?");
    }
}
