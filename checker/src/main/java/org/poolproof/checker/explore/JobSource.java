package org.poolproof.checker.explore;

import java.util.List;
import org.poolproof.checks.run.ClassFiles;
import org.poolproof.checks.run.PoolSpec;
import org.poolproof.explorer.code.Classes;

/** The jobs for one pool. */
interface JobSource {
    Job single(Scenario scenario);

    /** What runs when no scenario is given. */
    List<Job> quick();

    /** What a budget is spent on after that. */
    List<Job> deeper();

    /** A sentence on the reach of {@link #quick}. */
    String describeQuick();

    static JobSource of(ExploreOptions options, ClassFiles files) {
        return options.pool().isUsers()
                ? new UserJobs(options, new Classes(files, Libraries.USERS))
                : new BuiltIn(options.pool());
    }

    /** For our pool and the JDK's. */
    record BuiltIn(PoolSpec pool) implements JobSource {
        @Override
        public Job single(Scenario scenario) {
            return Job.of(scenario, pool);
        }

        @Override
        public List<Job> quick() {
            return Matrix.quick(pool);
        }

        @Override
        public List<Job> deeper() {
            return Matrix.deeper(pool);
        }

        @Override
        public String describeQuick() {
            return Matrix.describeQuick();
        }
    }
}
