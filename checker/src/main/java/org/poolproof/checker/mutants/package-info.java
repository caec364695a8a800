/** Plants faults in the bytecode under check, and shows which layers catch them. */
@NullMarked
package org.poolproof.checker.mutants;

import org.jspecify.annotations.NullMarked;
