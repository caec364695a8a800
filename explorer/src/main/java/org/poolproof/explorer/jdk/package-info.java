/**
 * The part of a JVM that is best written in Java: the life of a thread, waits, and patches for methods that are native or
 * look outside. These classes run only under interpretation.
 */
@NullMarked
package org.poolproof.explorer.jdk;

import org.jspecify.annotations.NullMarked;
