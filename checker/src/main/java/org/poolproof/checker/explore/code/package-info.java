/** Class files, read and linked for the interpreter. */
@NullMarked
package org.poolproof.checker.explore.code;

import org.jspecify.annotations.NullMarked;
