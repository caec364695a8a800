/** Runs Lincheck for one check of either kind, within its effort, and counts the invocations. */
@NullMarked
package org.poolproof.lincheck.meter;

import org.jspecify.annotations.NullMarked;
