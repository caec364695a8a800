/** Races on the scheduled pool. */
@NullMarked
package org.poolproof.stress.scheduled;

import org.jspecify.annotations.NullMarked;
