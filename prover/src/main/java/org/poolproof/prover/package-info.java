/** The {@code prove} layer: its checks, and what each of them claims. */
@NullMarked
package org.poolproof.prover;

import org.jspecify.annotations.NullMarked;
