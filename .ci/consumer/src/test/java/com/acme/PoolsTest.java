package com.acme;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;
import org.poolproof.checker.junit.PoolCheck;

class PoolsTest {
    @Test
    void noInterleavingLosesATask() {
        PoolCheck.of(Pools.class, "create").explore("--submitters", "2", "--shutdown", "graceful");
    }

    @Test
    void stockPoolFailsWithTheTrace() {
        PoolCheck stock = PoolCheck.of(Pools.class, "stock");
        String message = assertThrows(AssertionError.class, () -> stock.explore("--submitters", "2", "--out", "target/stock"))
                .getMessage();
        assertTrue(message.contains("never-stranded") && message.contains("ThreadPoolExecutor.java:"), message);
    }

    @Test
    void passesUnderLincheck() {
        PoolCheck.of(Pools.class, "create").lincheck("--only", "shutdown");
    }

    @Test
    void passesUnderJcstress() {
        PoolCheck.of(Pools.class, "create").stress("--only", "ExecuteAgainstShutdown");
    }
}
