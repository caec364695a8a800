/** What is proved of the word, as plain Java. The prover reads these classes as bytecode, just as it reads core's. */
@NullMarked
package org.poolproof.prover.spec;

import org.jspecify.annotations.NullMarked;
