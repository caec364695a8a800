/** The account of a pool's tasks that the layers on a real JVM keep. */
@NullMarked
package org.poolproof.checks.ledger;

import org.jspecify.annotations.NullMarked;
