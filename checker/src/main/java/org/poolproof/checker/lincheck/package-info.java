/** The {@code lincheck} layer: runs the checks of {@link org.poolproof.lincheck} in child JVMs. */
@NullMarked
package org.poolproof.checker.lincheck;

import org.jspecify.annotations.NullMarked;
