package org.poolproof.explorer.search;

import java.util.List;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.run.ClassFiles;
import org.poolproof.explorer.code.Classes;
import org.poolproof.explorer.code.Library;
import org.poolproof.explorer.driver.Entry;
import org.poolproof.explorer.program.ProgramChecks;

/** Searches the programs of one class loader, with settings that the API does not have. */
public final class Searches {
    /** Does to a search of a few states all that is otherwise kept for a large one. */
    public static final World AS_IF_LARGE =
            World.DEFAULT.with(Tactics.DEFAULT.onCores(2).largeFrom(1));

    private final Classes classes;

    public Searches(ClassLoader loader) {
        classes = new Classes(new ClassFiles(loader), Library.STANDARD);
    }

    public Check of(Class<?> owner, String method, World world, long maxStates) {
        Entry entry = new Entry(owner.getName(), List.of(owner.getName() + "#" + method));
        return new ProgramChecks(classes, world, maxStates, (states, depth, bytes) -> null)
                .of(method, entry, List.of());
    }
}
