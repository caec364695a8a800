package org.poolproof.checker.explore.programs;

import static org.poolproof.checker.explore.programs.OwnProgram.require;

/** A plain field that one thread writes and another reads. Only what happens between the two can order them. */
final class Note {
    private boolean written;

    void write() {
        written = true;
    }

    boolean isWritten() {
        return written;
    }

    void requireSeen(String reader) {
        require(written, reader + " misses a write that came before");
    }
}
