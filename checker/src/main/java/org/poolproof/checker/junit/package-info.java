/** Checks a pool from a unit test. */
@NullMarked
package org.poolproof.checker.junit;

import org.jspecify.annotations.NullMarked;
