package org.poolproof.explorer.vm;

import org.poolproof.explorer.code.Signal;

/** Carries an exception of the interpreted code to the interpreter's loop. */
final class Thrown extends Signal {
    final transient HeapObject exception;

    Thrown(HeapObject exception) {
        this.exception = exception;
    }
}
