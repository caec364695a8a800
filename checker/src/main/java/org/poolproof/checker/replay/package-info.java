/** Forces a counterexample on a real JVM, by writing a source file that does and running that. */
@NullMarked
package org.poolproof.checker.replay;

import org.jspecify.annotations.NullMarked;
