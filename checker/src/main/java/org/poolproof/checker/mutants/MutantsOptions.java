package org.poolproof.checker.mutants;

import java.util.ArrayList;
import java.util.List;

/**
 * What only the {@code mutants} command is told.
 *
 * @param allLayers whether to go on after a layer has caught a fault, and so fill the whole table
 * @param mechanical whether to plant the {@link Mechanical} mutants, in the place of the named faults
 */
public record MutantsOptions(boolean allLayers, boolean mechanical) {
    public static final MutantsOptions DEFAULT = new MutantsOptions(false, false);

    /** The options that make this choice in a command. */
    public List<String> arguments() {
        List<String> words = new ArrayList<>();
        if (allLayers) {
            words.add("--all-layers");
        }
        if (mechanical) {
            words.add("--mechanical");
        }
        return words;
    }
}
