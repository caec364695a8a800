package org.poolproof.checker;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.poolproof.checks.result.Invariant;
import org.poolproof.checks.result.Property;

/** What {@code docs/code.md} says of the modules and their packages, held against the source. */
class LayoutTest {
    private static final Pattern TEXT = Pattern.compile("\"[^\"\\n]*\"|//.*|(?s:/\\*.*?\\*/)");
    private static final Pattern OUR_PACKAGE = Pattern.compile("(org\\.poolproof[a-z0-9_.]*)\\.[A-Z]");
    private static final Pattern REFUTED = Pattern.compile("Vm\\.fail\\(\\s*\"([^\"]*)\"");
    private static final Pattern ARROW = Pattern.compile("(?m)^ +([\\w-]+) --> (.*)$");

    private record Source(String module, String inPackage, String name, Set<String> uses, Set<String> refutes) {}

    private static final List<Source> SOURCES = new ArrayList<>();

    /** The picture: for each module, those that it has an arrow to. */
    private static final Map<String, Set<String>> ARROWS = new TreeMap<>();

    @BeforeAll
    static void read() throws IOException {
        ARROW.matcher(Files.readString(Path.of("../docs/code.md")))
                .results()
                .forEach(arrow ->
                        ARROWS.put(arrow.group(1), Set.of(arrow.group(2).split(" & ", -1))));
        for (String module :
                groups(Pattern.compile("<module>(.*)</module>"), Files.readString(Path.of("../pom.xml")))) {
            Path root = Path.of("..", module, "src/main/java");
            try (Stream<Path> files = Files.walk(root)) {
                for (Path file : files.filter(path -> path.toString().matches(".*(?<!-info)\\.java"))
                        .toList()) {
                    String text = Files.readString(file);
                    SOURCES.add(new Source(
                            module,
                            root.relativize(file.getParent()).toString().replaceAll("[/\\\\]", "."),
                            file.getFileName().toString(),
                            groups(OUR_PACKAGE, TEXT.matcher(text).replaceAll(" ")),
                            groups(REFUTED, text)));
                }
            }
        }
        assertTrue(SOURCES.stream().anyMatch(source -> !source.uses().isEmpty()));
    }

    @Test
    void noPackageDependsOnItself() {
        Map<String, Set<String>> uses = new TreeMap<>();
        for (Source source : SOURCES) {
            Set<String> used = uses.computeIfAbsent(source.inPackage(), name -> new TreeSet<>());
            used.addAll(source.uses());
            used.remove(source.inPackage());
        }
        assertEquals(
                List.of(),
                uses.keySet().stream()
                        .filter(name -> reach(uses, name).contains(name))
                        .toList());
    }

    @Test
    void modulesUseOnlyWhatThePictureShows() {
        Map<String, String> moduleOf = new HashMap<>();
        SOURCES.forEach(source -> moduleOf.put(source.inPackage(), source.module()));
        for (Source source : SOURCES) {
            Set<String> allowed = reach(ARROWS, source.module());
            allowed.add(source.module());
            source.uses()
                    .forEach(used -> assertTrue(allowed.contains(moduleOf.get(used)), source.name() + " uses " + used));
        }
        assertFalse(reach(ARROWS, "explorer").contains("core"), "the explorer knows no pool");
    }

    @Test
    void noClassNameIsUsedTwice() {
        Set<String> seen = new HashSet<>();
        assertEquals(
                List.of(),
                SOURCES.stream()
                        .map(Source::name)
                        .filter(name -> !seen.add(name))
                        .toList());
    }

    /** The scenarios name what they refute by a string, since they run under interpretation. */
    @Test
    void scenariosRefuteOnlyPropertiesThatExist() {
        Set<String> refuted =
                SOURCES.stream().flatMap(source -> source.refutes().stream()).collect(Collectors.toSet());
        assertTrue(refuted.contains(Invariant.ONE_FATE.label()));
        refuted.forEach(labels -> Stream.of(labels.split(",", -1)).forEach(Property::labelled));
    }

    private static Set<String> groups(Pattern pattern, String text) {
        return pattern.matcher(text).results().map(match -> match.group(1)).collect(Collectors.toSet());
    }

    /** What one or more edges lead to from {@code start}. */
    private static Set<String> reach(Map<String, Set<String>> edges, String start) {
        Set<String> reached = new HashSet<>();
        List<String> open = new ArrayList<>(List.of(start));
        while (!open.isEmpty()) {
            edges.getOrDefault(open.remove(0), Set.of()).stream()
                    .filter(reached::add)
                    .forEach(open::add);
        }
        return reached;
    }
}
