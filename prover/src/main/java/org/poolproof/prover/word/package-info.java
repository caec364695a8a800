/** Proves laws, and the writes to an atomic word. */
@NullMarked
package org.poolproof.prover.word;

import org.jspecify.annotations.NullMarked;
