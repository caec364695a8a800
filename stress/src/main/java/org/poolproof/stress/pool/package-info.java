/** Races on a whole pool with real threads. */
@NullMarked
package org.poolproof.stress.pool;

import org.jspecify.annotations.NullMarked;
