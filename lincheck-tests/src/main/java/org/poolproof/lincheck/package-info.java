/**
 * The Lincheck checks, listed by {@link org.poolproof.lincheck.LincheckChecks}. They are of two kinds: linearizability of the
 * word and the queue against sequential specifications, and races on a whole pool with its own threads.
 *
 * <p>These packages serve the {@code poolproof} command and are no API.
 */
@NullMarked
package org.poolproof.lincheck;

import org.jspecify.annotations.NullMarked;
