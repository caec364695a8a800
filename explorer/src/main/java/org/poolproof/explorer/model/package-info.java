/**
 * Models, which only save states. Each can do whatever the real class can. Asked for anything that it has no exact answer
 * to, it is withdrawn where it was made, and the search starts again with the real class there.
 */
@NullMarked
package org.poolproof.explorer.model;

import org.jspecify.annotations.NullMarked;
