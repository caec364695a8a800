package org.poolproof.explorer.guest;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * The method keeps the books of an invariant. It is indivisible and joins the step around it, so it may read anything
 * but must write only what the code under check never sees. Put {@link Vm#boundary} before one that must be able to
 * happen as late as possible.
 */
@Target(ElementType.METHOD)
public @interface Ghost {}
