package org.poolproof.explorer.jdk;

import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import org.poolproof.explorer.guest.Vm;

/** Random identifiers, of which a program may count on only one thing: each is new. */
final class UUIDPatch {
    private static final long VERSION = 0x4000;
    private static final AtomicLong drawn = new AtomicLong();

    private UUIDPatch() {}

    public static UUID randomUUID() {
        Vm.note("Random UUIDs were numbered in the order of their making, so no other order or hash code was tried.");
        return new UUID(VERSION, Long.MIN_VALUE + drawn.incrementAndGet());
    }
}
