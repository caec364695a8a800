/**
 * The Lincheck checks, listed by {@link org.poolproof.lincheck.LincheckChecks}. They are of two kinds: linearizability of the
 * word and the queue against sequential specifications, and races on a whole pool with its own threads.
 *
 * <p>This package serves the {@code poolproof} command and is no API. Most of its public classes are public because
 * Lincheck's generated code calls them.
 */
@NullMarked
package org.poolproof.lincheck;

import org.jspecify.annotations.NullMarked;
