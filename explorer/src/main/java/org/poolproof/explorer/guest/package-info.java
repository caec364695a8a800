/** What interpreted code, the models and the drivers, may ask of the explorer. */
@NullMarked
package org.poolproof.explorer.guest;

import org.jspecify.annotations.NullMarked;
