package org.poolproof.explorer.search;

/** One step out of {@code state}: the nth effect, counting through those of each thread in turn. */
record Move(int state, int ordinal) {}
