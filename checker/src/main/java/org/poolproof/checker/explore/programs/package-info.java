/**
 * Short programs on our pools and queues, which the quick matrix explores. The explorer takes them for a user's code, so
 * their own plain fields can be read stale.
 */
@NullMarked
package org.poolproof.checker.explore.programs;

import org.jspecify.annotations.NullMarked;
