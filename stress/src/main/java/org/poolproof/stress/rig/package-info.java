/** What races are built from: the pool under test, tasks that record their fate, and ways to wait. */
@NullMarked
package org.poolproof.stress.rig;

import org.jspecify.annotations.NullMarked;
