package org.poolproof.checker.explore;

import java.util.List;
import org.poolproof.checker.explore.driver.PoolProgram;
import org.poolproof.checker.explore.driver.PoolTextPatch;
import org.poolproof.checker.explore.driver.WorkerLockPatch;
import org.poolproof.explorer.code.Library;
import org.poolproof.explorer.model.LinkedBlockingQueueModel;

/** What the command tells the explorer about classes that it does not know. */
final class Libraries {
    /** By name: on the module path its package is not exported, and a class literal would fail to link. */
    private static final String DEFAULT_QUEUE = "org.poolproof.executor.queue.SegmentedQueue";

    /** For the scenarios of our pool and of the JDK's. */
    static final Library OURS = Library.STANDARD
            .withScenarios(PoolProgram.class)
            .withPatch("java.util.concurrent.ThreadPoolExecutor", PoolTextPatch.class)
            .withPatch("java.util.concurrent.ThreadPoolExecutor$Worker", WorkerLockPatch.class)
            .withPatch("org.poolproof.executor.ThreadPoolExecutor", PoolTextPatch.class);

    /**
     * For users' code, in which logging is off and our default queue is a model. That queue's bytecode has scenarios of
     * its own, and far more states.
     */
    static final Library USERS = OURS.withModel(DEFAULT_QUEUE, LinkedBlockingQueueModel.class)
            .withTrusted(List.of("org.poolproof.core.", "org.poolproof.executor."))
            .withSilenced(List.of(
                    "io.netty.util.internal.logging.",
                    "org.apache.commons.logging.",
                    "org.apache.dubbo.common.logger.",
                    "org.apache.juli.",
                    "org.apache.log4j.",
                    "org.apache.logging.log4j.",
                    "org.apache.tomcat.util.res.StringManager",
                    "org.jboss.logging.BasicLogger",
                    "org.jboss.logging.DelegatingBasicLogger",
                    "org.jboss.logging.Logger",
                    "org.slf4j."));

    /** For programs and jcstress tests. Our own races need no start line, and no patience, where every schedule is tried. */
    static final Library PROGRAMS = USERS.withPatch("org.poolproof.stress.rig.StartLine", RigPatch.class)
            .withPatch("org.poolproof.stress.rig.Patience", RigPatch.class)
            .withPatch("org.poolproof.stress.rig.Watchdog", RigPatch.class);

    private Libraries() {}
}
