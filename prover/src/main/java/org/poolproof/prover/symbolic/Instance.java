package org.poolproof.prover.symbolic;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** An object or array of a symbolic run. Its identity is that of the object it stands for. */
public final class Instance implements Datum {
    static final Instance NULL = new Instance("null");

    public final String type;
    public final Map<String, Datum> fields = new HashMap<>();
    final List<Datum> elements = new ArrayList<>();

    /** The name of an enum constant; otherwise empty. */
    public String constantName = "";

    Instance(String type) {
        this.type = type;
    }

    @Override
    public int getSize() {
        return 1;
    }
}
