package org.poolproof.explorer.guest;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** The patch only saves states. Without it the JDK's own code runs, which it must be able to do all the same things as. */
@Target(ElementType.METHOD)
public @interface Model {}
