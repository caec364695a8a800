package org.poolproof.explorer.differential;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Makes text from rules. A line {@code name:} begins a rule, and each line after it is an alternative, in which
 * {@code $name} stands for a rule, words between backticks for one of them, and {@code @} for a number of its own.
 */
final class Grammar {
    private static final Pattern HOLE = Pattern.compile("\\$([a-zA-Z]+)|`([^`]+)`");

    private final Map<String, List<String>> rules = new HashMap<>();
    private final SplittableRandom random;
    private int numbers;

    Grammar(String text, SplittableRandom random) {
        this.random = random;
        List<String> rule = new ArrayList<>();
        for (String line : text.lines().map(String::strip).toList()) {
            if (line.matches("[a-zA-Z]+:")) {
                rule = rules.computeIfAbsent(line.replace(":", ""), name -> new ArrayList<>());
            } else if (!line.isEmpty()) {
                rule.add(line);
            }
        }
    }

    /** Fills the holes. Below {@code depth}, a rule gives its first alternative, which must lead to an end. */
    String expand(String template, int depth) {
        return HOLE.matcher(template.replace("@", Integer.toString(numbers++)))
                .replaceAll(hole -> Matcher.quoteReplacement(
                        hole.group(1) == null
                                ? expand(pick(List.of(hole.group(2).split(" "))), depth)
                                : derive(hole.group(1), depth)));
    }

    private String derive(String name, int depth) {
        List<String> rule = Objects.requireNonNull(rules.get(name), name);
        return expand(depth > 0 ? pick(rule) : rule.get(0), depth - 1);
    }

    <T> T pick(List<T> options) {
        return options.get(random.nextInt(options.size()));
    }
}
