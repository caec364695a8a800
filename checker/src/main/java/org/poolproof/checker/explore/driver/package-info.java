/** Scenarios and their invariants, as ordinary Java that is only ever interpreted. */
@NullMarked
package org.poolproof.checker.explore.driver;

import org.jspecify.annotations.NullMarked;
