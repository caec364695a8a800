/** Judges what jcstress saw, and refuses a run that tested nothing. */
@NullMarked
package org.poolproof.stress.gate;

import org.jspecify.annotations.NullMarked;
