/** The values that the interpreter computes with, but for references: numbers, unknowns and times. */
@NullMarked
package org.poolproof.explorer.value;

import org.jspecify.annotations.NullMarked;
