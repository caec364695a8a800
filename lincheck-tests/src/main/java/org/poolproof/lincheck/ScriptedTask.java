package org.poolproof.lincheck;

/** A task that records its fate. Lincheck may switch threads while it runs. */
final class ScriptedTask implements Runnable {
    final Fate fate;
    private final Sleepers sleepers;
    private final Runnable body;

    ScriptedTask(Fate fate, Sleepers sleepers, Runnable body) {
        this.fate = fate;
        this.sleepers = sleepers;
        this.body = body;
    }

    @Override
    public void run() {
        fate.begins();
        sleepers.changed();
        try {
            body.run();
        } finally {
            fate.ends();
            sleepers.changed();
        }
    }

    @Override
    public String toString() {
        return fate.name();
    }
}
