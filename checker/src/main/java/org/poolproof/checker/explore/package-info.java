/** The explorer: every interleaving of a bounded scenario, over the bytecode of a pool. */
@NullMarked
package org.poolproof.checker.explore;

import org.jspecify.annotations.NullMarked;
