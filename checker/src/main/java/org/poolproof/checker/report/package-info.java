/** A whole run, its judgement, and its forms: text, JSON, JUnit XML and HTML. */
@NullMarked
package org.poolproof.checker.report;

import org.jspecify.annotations.NullMarked;
