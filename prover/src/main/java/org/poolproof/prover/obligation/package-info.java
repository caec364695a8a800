/** What becomes of a proof obligation: it is proved, refuted, or left inconclusive. */
@NullMarked
package org.poolproof.prover.obligation;

import org.jspecify.annotations.NullMarked;
