/** What a check found, in the words that every layer and every report share. */
@NullMarked
package org.poolproof.checks.result;

import org.jspecify.annotations.NullMarked;
