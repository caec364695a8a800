/** Thread pools with the surface of their {@code java.util.concurrent} namesakes, on a checked core. */
@NullMarked
package org.poolproof.executor;

import org.jspecify.annotations.NullMarked;
