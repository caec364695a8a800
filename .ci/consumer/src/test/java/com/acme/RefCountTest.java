package com.acme;

import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;
import org.poolproof.explorer.Explorer;
import org.poolproof.explorer.Result;
import org.poolproof.explorer.junit.Explored;

public class RefCountTest {
    static void race(RefCount ref) throws InterruptedException {
        Thread owner = new Thread(ref::release);
        owner.start();
        if (ref.retain()) ref.release();
        owner.join();
        assert ref.frees.get() == 1 : "freed " + ref.frees + " times";
    }

    public static void fixed() throws InterruptedException {
        race(new RefCount());
    }

    public static void checkThenAct() throws InterruptedException {
        race(new RefCount() {
            @Override
            public boolean retain() {
                return count.get() > 0 && count.incrementAndGet() > 0;
            }
        });
    }

    @Explored
    void isFreedOnce() throws InterruptedException {
        fixed();
    }

    @Test
    void checkThenActIsRefuted() {
        Result result = Explorer.of(RefCountTest::checkThenAct).run();
        assertTrue(result.reason().orElse("").contains("freed 2 times"), result::toString);
    }
}
