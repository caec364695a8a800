package org.poolproof.executor.support;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.TestTemplate;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Runs a test twice: as written, and with its class's imports changed to the JDK's namesakes of our classes. A test of a
 * deliberate difference takes a {@link Side}. {@code @BeforeEach} does not apply to the second run: use field
 * initialisers, and {@link Pools#track} for cleaning up.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
@TestTemplate
@ExtendWith({BothPools.class, Pools.class})
public @interface OnBothPools {}
