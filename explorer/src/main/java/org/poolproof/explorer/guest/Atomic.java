package org.poolproof.explorer.guest;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** The method, with all that it calls, is one indivisible action that other threads can observe. */
@Target(ElementType.METHOD)
public @interface Atomic {}
