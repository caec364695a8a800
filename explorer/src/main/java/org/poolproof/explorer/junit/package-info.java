/** Explores the bodies of JUnit Jupiter tests. */
@NullMarked
package org.poolproof.explorer.junit;

import org.jspecify.annotations.NullMarked;
