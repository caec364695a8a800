/** Searches every interleaving of a Java program. This package and {@code junit} are the API; the others may change. */
@NullMarked
package org.poolproof.explorer;

import org.jspecify.annotations.NullMarked;
