package org.poolproof.explorer.guest;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** As {@link Atomic}, and the method may call {@link Vm#await}. It always begins a step. */
@Target(ElementType.METHOD)
public @interface Blocking {}
