package org.poolproof.benchmarks.workload;

import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** The result of a benchmark that measures something other than its own duration. */
@State(Scope.Thread)
@AuxCounters(AuxCounters.Type.EVENTS)
public class Reading {
    public double value;
}
