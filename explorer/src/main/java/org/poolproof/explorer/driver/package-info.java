/** The programs that run users' code and judge it. They run only under interpretation. */
@NullMarked
package org.poolproof.explorer.driver;

import org.jspecify.annotations.NullMarked;
