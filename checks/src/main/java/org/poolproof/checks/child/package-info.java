/** Child JVMs that have a time limit and never outlive their parent. */
@NullMarked
package org.poolproof.checks.child;

import org.jspecify.annotations.NullMarked;
