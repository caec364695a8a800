/** Stand-ins for library classes. They are only ever interpreted, under the names of the classes they replace. */
@NullMarked
package org.poolproof.checker.explore.model;

import org.jspecify.annotations.NullMarked;
