package org.poolproof.executor;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.poolproof.executor.support.Pools.finish;
import static org.poolproof.executor.support.Pools.track;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.poolproof.executor.support.Await;
import org.poolproof.executor.support.Gate;
import org.poolproof.executor.support.Pools;
import org.poolproof.executor.support.Probe;

/** The promises for {@code OutOfMemoryError} and {@code StackOverflowError}. */
@ExtendWith(Pools.class)
class ExhaustionTest {
    @ParameterizedTest
    @EnumSource
    void aFullHeapLosesNothing(FullHeap.Case chosen, @TempDir Path folder) throws Exception {
        Path log = folder.resolve("log");
        String classPath =
                String.join(File.pathSeparator, "target/test-classes", "target/classes", "../core/target/classes");
        Process child = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx8m",
                        "-cp",
                        classPath,
                        FullHeap.class.getName(),
                        chosen.name())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            assertTrue(child.waitFor(3 * Await.SECONDS, TimeUnit.SECONDS), "the program hangs");
            assertEquals(0, child.exitValue(), Files.readString(log));
        } finally {
            child.destroyForcibly();
        }
    }

    @Test
    void aShutdownNowThatRanOutOfMemoryHandsEverythingBackNextTime() throws Exception {
        class FailsOnce extends LinkedBlockingQueue<Runnable> {
            private static final long serialVersionUID = 1L;
            private int polls;

            @Override
            public Runnable poll() {
                if (++polls == 2) {
                    throw new OutOfMemoryError();
                }
                return super.poll();
            }
        }
        ThreadPoolExecutor pool =
                track(Executors.builder().threads(1).queue(new FailsOnce()).build());
        Gate gate = new Gate();
        pool.execute(gate);
        List<Runnable> queued = List.of(new Probe(), new Probe(), new Probe());
        queued.forEach(pool::execute);

        assertThrows(OutOfMemoryError.class, pool::shutdownNow);
        assertEquals(queued, pool.shutdownNow());
        assertEquals(List.of(), pool.shutdownNow());
    }

    @Test
    void aTaskThatOverflowsItsStackCostsThePoolNothing() throws Exception {
        CompletableFuture<Throwable> heard = new CompletableFuture<>();
        ThreadPoolExecutor pool = track(Executors.builder()
                .threads(1)
                .threadFactory(body -> {
                    Thread thread = new Thread(body);
                    thread.setUncaughtExceptionHandler((dying, failure) -> heard.complete(failure));
                    return thread;
                })
                .build());
        Probe next = new Probe();
        pool.execute(() -> descend(Long.MAX_VALUE));
        pool.execute(next);
        finish(pool);

        assertInstanceOf(StackOverflowError.class, Await.result(heard));
        assertEquals(1, next.runs());
    }

    private static void descend(long levels) {
        if (levels > 0) {
            descend(levels - 1);
        }
    }
}
