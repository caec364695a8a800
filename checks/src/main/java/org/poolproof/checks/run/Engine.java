package org.poolproof.checks.run;

/** Runs the checks of one layer. */
public interface Engine {
    /**
     * Runs every selected check and gives each result to {@code results} as soon as it is known. A check that cannot
     * be run is reported as inconclusive, never left out.
     *
     * @throws UsageException if the user asked for something that cannot be meant
     */
    void run(RunOptions options, Results results) throws InterruptedException;
}
