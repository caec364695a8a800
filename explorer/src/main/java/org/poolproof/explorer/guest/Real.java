package org.poolproof.explorer.guest;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * The static native method reaches a member that Java would not let it name, and takes any receiver first. It calls
 * {@code owner/Class.name(descriptor)}; or it reads {@code owner/Class.name}, or writes it if it returns nothing.
 */
@Target(ElementType.METHOD)
public @interface Real {
    String value();
}
