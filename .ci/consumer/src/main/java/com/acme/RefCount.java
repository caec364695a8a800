package com.acme;

import java.util.concurrent.atomic.AtomicInteger;

public class RefCount {
    final AtomicInteger count = new AtomicInteger(1);
    final AtomicInteger frees = new AtomicInteger();

    public boolean retain() {
        return count.getAndUpdate(n -> n == 0 ? 0 : n + 1) > 0;
    }

    public void release() {
        if (count.decrementAndGet() == 0) frees.incrementAndGet();
    }
}
