package org.poolproof.explorer.vm;

/** Carries an exception of the interpreted code to the interpreter's loop. */
final class Thrown extends RuntimeException {
    private static final long serialVersionUID = 1L;

    final transient HeapObject exception;

    Thrown(HeapObject exception) {
        super(null, null, false, false);
        this.exception = exception;
    }
}
