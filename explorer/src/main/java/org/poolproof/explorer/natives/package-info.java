/** Library methods that the explorer carries out itself, because no Java code can express them. */
@NullMarked
package org.poolproof.explorer.natives;

import org.jspecify.annotations.NullMarked;
