package org.poolproof.checks.run;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PoolSpecTest {
    private static final String POOLS = Pools.class.getName();

    @TempDir
    Path folder;

    static final class Pools {
        static {
            if (true) {
                throw new AssertionError("validation must run none of the user's code");
            }
        }

        public static ScheduledThreadPoolExecutor subtype() {
            return null;
        }

        public static ExecutorService overloaded() {
            return null;
        }

        public static ExecutorService overloaded(int core, int max, int queue) {
            return null;
        }

        public static ExecutorService oneSize(int size) {
            return null;
        }

        public static Runnable noExecutor() {
            return null;
        }

        public static void nothing() {}

        static ExecutorService hidden() {
            return null;
        }

        public ExecutorService instance() {
            return null;
        }

        public static boolean holds(String view) {
            return true;
        }

        public static int counts(String view) {
            return 0;
        }
    }

    @Test
    void builtInPoolsAreNamedInAnyLetterCase() {
        assertEquals(PoolSpec.JDK, PoolSpec.parse(" JDK ", List.of()));
        assertEquals(PoolSpec.POOLPROOF, PoolSpec.parse("Poolproof", List.of()));
    }

    @Test
    void factoryMayReturnASubtypeAndNestedClassMayBeWrittenWithADot() {
        PoolSpec spec = PoolSpec.parse(POOLS.replace('$', '.') + "#subtype", List.of());
        assertEquals(POOLS + "#subtype", spec.label());
        assertFalse(spec.takesSizes());
    }

    @Test
    void overloadThatTakesSizesIsChosen() {
        assertTrue(PoolSpec.parse(POOLS + "#overloaded", List.of()).takesSizes());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    tomcat           | takes poolproof, jdk or CLASS#METHOD
                    @#               | takes CLASS#METHOD
                    com.acme.No#pool | class com.acme.No was not found
                    @#absent         | declares no method 'absent'; its public static methods include subtype
                    @#oneSize        | but takes (int)
                    @#noExecutor     | must return an Executor or an ExecutorService, but returns java.lang.Runnable
                    @#nothing        | but returns void
                    @#hidden         | must be public and static
                    @#instance       | must be public and static
                    """)
    void mistakeIsNamed(String text, String expected) {
        assertRefused(expected, () -> PoolSpec.parse(text.replace("@", POOLS), List.of()));
    }

    @Test
    void invariantMustBeAPredicateOnTheView() {
        assertEquals(
                new MethodName(POOLS, "holds"),
                MethodName.predicate("--invariant", POOLS + "#holds", List.of(), String.class, 1));
        assertRefused(
                "must return boolean",
                () -> MethodName.predicate("--invariant", POOLS + "#counts", List.of(), String.class, 1));
        assertRefused(
                "must take one java.util.List",
                () -> MethodName.predicate("--invariant", POOLS + "#holds", List.of(), List.class, 1));
    }

    @Test
    void damagedMisplacedOrTooNewClassFileIsRefused() throws IOException {
        byte[] sound;
        try (ClassFiles files = new ClassFiles(List.of())) {
            sound = files.find(POOLS.replace('.', '/'));
        }
        byte[] tooNew = sound.clone();
        tooNew[7] = (byte) (Runtime.version().feature() + 45);

        assertFileRefused("is corrupt", new byte[] {1, 2, 3});
        assertFileRefused("is corrupt", Arrays.copyOf(sound, 100));
        assertFileRefused("holds " + POOLS, sound);
        assertFileRefused("was compiled for Java " + (Runtime.version().feature() + 1), tooNew);
    }

    private void assertFileRefused(String expected, byte[] classFile) throws IOException {
        Files.write(folder.resolve("Mine.class"), classFile);
        assertRefused(expected, () -> PoolSpec.parse("Mine#subtype", List.of(folder)));
    }

    private static void assertRefused(String expected, Runnable parse) {
        String message = assertThrows(UsageException.class, parse::run).getMessage();
        assertTrue(message.contains(expected), message);
    }
}
