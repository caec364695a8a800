/** Class files, read and linked for the interpreter. */
@NullMarked
package org.poolproof.explorer.code;

import org.jspecify.annotations.NullMarked;
