/** What is proved, as plain Java. The prover reads these classes as bytecode, just as it reads core's. */
@NullMarked
package org.poolproof.checker.prove.spec;

import org.jspecify.annotations.NullMarked;
