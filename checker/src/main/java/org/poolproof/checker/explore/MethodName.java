package org.poolproof.checker.explore;

import org.poolproof.checker.run.UsageException;

/** A user's static method, written {@code com.acme.Pools#create}. */
public record MethodName(String className, String method) {
    /** Reads {@code text}, which was given to {@code option}. */
    public static MethodName parse(String option, String text) {
        String[] parts = text.strip().split("#", -1);
        if (parts.length != 2 || parts[0].isBlank() || parts[1].isBlank()) {
            throw new UsageException(option + " takes CLASS#METHOD, such as com.acme.Pools#create, not '" + text + "'");
        }
        return new MethodName(parts[0].strip(), parts[1].strip());
    }

    /** The class as class files name it, such as {@code com/acme/Pools}. */
    public String internalName() {
        return className.replace('.', '/');
    }

    @Override
    public String toString() {
        return className + "#" + method;
    }
}
