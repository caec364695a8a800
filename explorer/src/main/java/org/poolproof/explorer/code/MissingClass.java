package org.poolproof.explorer.code;

/** The code needs a class that is not on the class path. */
public final class MissingClass extends Unsupported {
    private final String name;

    MissingClass(String name) {
        super("the class " + name.replace('/', '.') + ", which is not on the class path");
        this.name = name;
    }

    /** Its internal name. */
    public String name() {
        return name;
    }
}
