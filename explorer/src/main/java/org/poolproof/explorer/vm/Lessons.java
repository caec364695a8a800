package org.poolproof.explorer.vm;

import java.util.HashSet;
import java.util.Set;
import java.util.TreeSet;
import org.poolproof.explorer.code.GuestClass;

/** What an exploration has learned that bears on the set-up too, and so outlives each {@link Machine}. */
public final class Lessons {
    static final String COMMON_POOL = "java/util/concurrent/ForkJoinTask";

    /** The instructions that make the real class, since its model was not enough there; and the classes whose optional patches were not. */
    final Set<Object> withdrawn = new HashSet<>();

    /** The classes whose initialisers depend on when they run, or on who runs them. */
    final Set<GuestClass> lateClasses = new HashSet<>();

    /** The calls of the clock whose results have decided something. */
    final Set<Object> clockReads = new HashSet<>();

    /** Whether one of those calls is made before the search. */
    boolean usesOrigin;

    boolean hashesVary;

    /** Whether a few values stand for a large random number, and counters are exact. Only a counterexample then counts. */
    public boolean triesSamples;

    /** Whether the search keeps to what a real JVM can be made to do, and so proves nothing by finding nothing. */
    public boolean withoutLiberties;

    /** The data races that the first search found. With any, the next keeps each thread's view. */
    public final Set<String> races = new TreeSet<>();

    /** Whether a thread asks what another is doing. */
    boolean tracksThreadStates;

    /** How many times the clock's bounds have been made finer. */
    int refinements;

    /** Whether the latest search gave threads to the tasks of the common pool. */
    public boolean modelledCommonPool;

    /** For a search that runs the real common pool. */
    public static Lessons withCommonPool() {
        Lessons lessons = new Lessons();
        lessons.withdrawn.add(COMMON_POOL);
        return lessons;
    }
}
