package org.poolproof.lincheck.harness;

import org.poolproof.checks.ledger.Fate;

/** A task that records its fate. Lincheck may switch threads while it runs. */
public final class ScriptedTask extends Fate {
    private final RaceLedger ledger;
    private final Waiting waiting;
    private final Runnable body;

    ScriptedTask(String name, RaceLedger ledger, Waiting waiting, Runnable body) {
        super(name);
        this.ledger = ledger;
        this.waiting = waiting;
        this.body = body;
    }

    @Override
    public void run() {
        ledger.begins(this);
        waiting.changed();
        try {
            body.run();
        } finally {
            ledger.ends(this);
            waiting.changed();
        }
    }
}
