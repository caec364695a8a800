package org.poolproof.checker.cli;

import java.io.IOException;

/** One of the commands, whose options picocli has filled in. */
interface Subcommand {
    /** Runs as the command called {@code name}, and returns the exit status. */
    int run(String name, Terminal terminal) throws IOException, InterruptedException;
}
