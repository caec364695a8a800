/** Linearizability of the word and the queue: the calls that Lincheck makes, and what they should do. */
@NullMarked
package org.poolproof.lincheck.linear;

import org.jspecify.annotations.NullMarked;
