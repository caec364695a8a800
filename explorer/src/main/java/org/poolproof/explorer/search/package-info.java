/** The graph of all states: how it is stored, searched and told as a trace. */
@NullMarked
package org.poolproof.explorer.search;

import org.jspecify.annotations.NullMarked;
