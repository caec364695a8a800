/** Pools and a conjecture to try the command on, written as users write them. Some are wrong on purpose. */
@NullMarked
package org.poolproof.checker.examples;

import org.jspecify.annotations.NullMarked;
