package org.poolproof.explorer.vm;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** The assumptions that a search has made use of, for its verdict to name. */
public final class Notes {
    public static final String MISSING_CLASSES =
            "The code looked for these classes, which are not on the class path: %s.";

    private static final int MAX_ITEMS = 12;

    private final Map<String, SortedSet<String>> topics = new TreeMap<>();

    public void add(String sentence) {
        topics.putIfAbsent(sentence, new TreeSet<>());
    }

    /** {@code sentence} has a {@code %s} for all the items that it is ever given. */
    public void add(String sentence, String item) {
        topics.computeIfAbsent(sentence, key -> new TreeSet<>()).add(item);
    }

    public List<String> sentences() {
        List<String> sentences = new ArrayList<>();
        topics.forEach((sentence, items) -> {
            String shown = items.stream().limit(MAX_ITEMS).collect(Collectors.joining(", "));
            sentences.add(sentence.replace(
                    "%s", items.size() > MAX_ITEMS ? shown + " and " + (items.size() - MAX_ITEMS) + " more" : shown));
        });
        return sentences;
    }
}
