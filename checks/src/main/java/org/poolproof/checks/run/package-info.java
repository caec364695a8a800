/** What a layer is given to run with, and where it sends its results. */
@NullMarked
package org.poolproof.checks.run;

import org.jspecify.annotations.NullMarked;
