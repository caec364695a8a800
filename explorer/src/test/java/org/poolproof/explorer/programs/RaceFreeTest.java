package org.poolproof.explorer.programs;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.ReentrantLock;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.poolproof.explorer.Explorer;
import org.poolproof.explorer.Result;

class RaceFreeTest {
    @ParameterizedTest
    @CsvSource({
        "cachedHash, Box.value",
        "unreadCounter, Box.value",
        "sameElement, an element",
        "sharedList, a method reference in RaceFreeTest.java"
    })
    void harmlessRacePassesUnlessRacesAreForbidden(String program, String variable) {
        Explorer explorer = Explorer.of(Programs.class, program);
        explorer.check();
        Result result = explorer.raceFree().run();
        assertThat(result.verdict()).as(result::toString).isEqualTo(Result.Verdict.VIOLATED);
        assertThat(result.toString()).contains("no-data-race", variable);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "underAMonitor",
                "underALock",
                "behindAVolatile",
                "differentElements",
                "throughAFuture",
                "underALateMonitor",
                "viewOfAMap"
            })
    void orderedAccessesAreNoRace(String program) {
        assertThat(Explorer.of(Programs.class, program).raceFree().check().notes())
                .anyMatch(note -> note.contains("any data race forbidden"));
    }

    static final class Box {
        int value;
        volatile boolean ready;
    }

    static final class Programs {
        private static void both(Runnable first, Runnable second) throws InterruptedException {
            Thread other = new Thread(first);
            other.start();
            second.run();
            other.join();
        }

        static void cachedHash() throws InterruptedException {
            Box box = new Box();
            Runnable fill = () -> {
                if (box.value == 0) {
                    box.value = 7;
                }
            };
            both(fill, fill);
        }

        static void unreadCounter() throws InterruptedException {
            Box box = new Box();
            both(() -> box.value++, () -> box.value++);
        }

        static void sameElement() throws InterruptedException {
            int[] cells = new int[2];
            both(() -> cells[1] = 1, () -> cells[1] = 1);
        }

        static void sharedList() throws InterruptedException {
            List<String> list = new ArrayList<>();
            both(list::clear, list::clear);
        }

        static void underAMonitor() throws InterruptedException {
            Box box = new Box();
            Runnable add = () -> {
                synchronized (box) {
                    box.value++;
                }
            };
            both(add, add);
        }

        static void underALock() throws InterruptedException {
            Box box = new Box();
            ReentrantLock lock = new ReentrantLock();
            Runnable add = () -> {
                lock.lock();
                try {
                    box.value++;
                } finally {
                    lock.unlock();
                }
            };
            both(add, add);
        }

        static void underALateMonitor() throws InterruptedException {
            both(() -> {}, () -> {});
            Box box = new Box();
            Runnable add = () -> {
                synchronized (box) {
                    box.value++;
                }
            };
            Thread other = new Thread(add);
            other.start();
            both(add, add);
            other.join();
            box.value++;
        }

        static void viewOfAMap() throws InterruptedException {
            Map<String, String> map = new HashMap<>();
            Runnable look = () -> map.keySet().forEach(map::remove);
            both(look, look);
        }

        static void behindAVolatile() throws InterruptedException {
            Box box = new Box();
            both(
                    () -> {
                        box.value = 1;
                        box.ready = true;
                    },
                    () -> {
                        if (box.ready) {
                            box.value++;
                        }
                    });
        }

        static void differentElements() throws InterruptedException {
            int[] cells = new int[2];
            both(() -> cells[0] = 1, () -> cells[1] = 1);
        }

        static void throughAFuture() throws InterruptedException {
            Box box = new Box();
            CompletableFuture<Box> done = new CompletableFuture<>();
            both(
                    () -> {
                        box.value = 1;
                        done.complete(box);
                    },
                    () -> done.join().value++);
        }
    }
}
