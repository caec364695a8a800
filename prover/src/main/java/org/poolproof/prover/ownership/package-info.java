/** Proves that the protocol accounts for its slots. */
@NullMarked
package org.poolproof.prover.ownership;

import org.jspecify.annotations.NullMarked;
