/** What a layer is given to run with, and where it sends its results. */
@NullMarked
package org.poolproof.checker.run;

import org.jspecify.annotations.NullMarked;
