/** What a race is, and what its script works with: the threads, tasks, queue and ledger of one invocation. */
@NullMarked
package org.poolproof.lincheck.harness;

import org.jspecify.annotations.NullMarked;
