/** Races on grow-first, blocking submit and resize. */
@NullMarked
package org.poolproof.stress.options;

import org.jspecify.annotations.NullMarked;
