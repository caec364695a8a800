package org.poolproof.lincheck.linear;

import java.util.concurrent.LinkedBlockingQueue;

/** What a first-in, first-out queue should do: the same as the JDK's, given the same calls by one thread. */
public class QueueSpecification extends QueueOperations {
    public QueueSpecification() {
        super(new LinkedBlockingQueue<>());
    }

    /** The specification of {@link QueueOperations.Bounded}. */
    public static final class Bounded extends QueueOperations {
        public Bounded() {
            super(new LinkedBlockingQueue<>(QueueOperations.Bounded.CAPACITY));
        }
    }
}
