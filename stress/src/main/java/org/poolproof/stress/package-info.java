/** jcstress races, and what each declares about itself. No package of this module is a stable API. */
@NullMarked
package org.poolproof.stress;

import org.jspecify.annotations.NullMarked;
