package org.poolproof.lincheck;

/** A task that records its fate. Lincheck may switch threads while it runs. */
final class Job implements Runnable {
    final Fate fate;
    private final Waits waits;
    private final Runnable body;

    Job(Fate fate, Waits waits, Runnable body) {
        this.fate = fate;
        this.waits = waits;
        this.body = body;
    }

    @Override
    public void run() {
        fate.begins();
        waits.changed();
        try {
            body.run();
        } finally {
            fate.ends();
            waits.changed();
        }
    }

    @Override
    public String toString() {
        return fate.name();
    }
}
