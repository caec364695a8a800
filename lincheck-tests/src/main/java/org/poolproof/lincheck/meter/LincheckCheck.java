package org.poolproof.lincheck.meter;

import java.nio.file.Path;
import java.util.List;
import org.poolproof.checks.result.Check;
import org.poolproof.checks.result.Layer;

/** One check. Lincheck instruments the whole JVM, so only one may run at a time. */
public interface LincheckCheck {
    String name();

    /** The names of the promises that it checks. */
    List<String> promises();

    /** Runs it, and puts Lincheck's account of a failure into {@code workDir}. The result has no command to repeat it. */
    Check run(Effort effort, Path workDir);

    /** Names the result. */
    default Check.Draft draft() {
        return Check.of(Layer.LINCHECK, name(), promises(), List.of());
    }
}
