package org.poolproof.checks.run;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProgramsTest {
    private static final String TYPED = ProgramsTest.class.getName() + ".Inner";

    public static final class Inner {
        public static void second() {}

        public static void first() {}

        public static void sized(int size) {}

        static void hidden() {}

        public static Executor plain() {
            return Runnable::run;
        }
    }

    @Test
    void aClassStandsForEachOfItsPrograms() {
        assertEquals(
                List.of("second", "first", "plain"),
                programs(TYPED).stream().map(MethodName::method).toList());
    }

    @Test
    void everySpellingNamesTheSameMethod() {
        String binary = Inner.class.getName();
        for (String text : List.of(
                TYPED + "#first",
                " " + TYPED + "::first",
                binary + "#first()",
                binary.replace('.', '/') + ".class#first")) {
            assertEquals(List.of(new MethodName(binary, "first")), programs(text), text);
        }
    }

    @Test
    void aWrongNameIsRefusedWithItsCause() {
        Map.of(
                        TYPED + "#sized",
                        "must take no arguments",
                        TYPED + "#hidden",
                        "must be public and static",
                        TYPED + "#none",
                        "declares no method",
                        TYPED + "s",
                        "was not found",
                        "",
                        "name of a class",
                        "../x",
                        "name of a class",
                        ProgramsTest.class.getName(),
                        "no public static method")
                .forEach((text, cause) -> assertTrue(
                        assertThrows(UsageException.class, () -> programs(text))
                                .getMessage()
                                .contains(cause),
                        text));
    }

    @Test
    void aPlainExecutorIsAPoolButNoService() throws Exception {
        PoolSpec pool = PoolSpec.parse(TYPED + "#plain", List.of());
        assertFalse(pool.isService());
        assertEquals(pool, PoolSpec.decode(pool.encode()));
        assertEquals(Inner.class.getMethod("plain"), pool.loadFactory());
    }

    @Test
    void aGivenLoaderServesResourcesAndStaysOpen(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("a.txt"), "text");
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {folder.toUri().toURL()}, null)) {
            try (ClassFiles files = new ClassFiles(loader)) {
                assertEquals("text", new String(files.resource("a.txt"), StandardCharsets.UTF_8));
                assertNull(files.resource("b.txt"));
                assertNotNull(files.find("org/poolproof/checks/run/ClassFiles"));
            }
            assertNotNull(loader.getResource("a.txt"));
        }
    }

    private static List<MethodName> programs(String text) {
        try (ClassFiles files = new ClassFiles(List.of())) {
            return MethodName.programs("--program", text, files);
        }
    }
}
