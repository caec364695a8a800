package org.poolproof.explorer.guest;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** The patch replaces the method of this name, which it cannot have itself. */
@Target(ElementType.METHOD)
public @interface Replaces {
    String value();
}
