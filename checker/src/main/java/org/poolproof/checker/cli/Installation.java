package org.poolproof.checker.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.ResourceBundle;
import java.util.stream.Stream;
import org.poolproof.checker.report.Words;
import org.poolproof.checks.run.ClassFiles;
import org.poolproof.checks.text.Formats;
import org.poolproof.core.Ctl;
import org.poolproof.executor.ThreadPoolExecutor;

/** Facts about the copy of Poolproof that is running. */
public final class Installation {
    private Installation() {}

    static String version() {
        return ResourceBundle.getBundle("org.poolproof.checker.cli.build").getString("version");
    }

    /** What starts this copy from the user's shell, so that a printed command can be pasted. */
    static String program() {
        String launcher = System.getProperty("poolproof.launcher");
        Path own = ClassFiles.locationOf(Main.class);
        if (launcher != null) {
            return Formats.shell(List.of(launcher));
        }
        return own.toString().endsWith(".jar") ? Formats.shell(List.of("java", "-jar", own.toString())) : Words.PROGRAM;
    }

    /** Where the checker and the code that it checks by default come from. */
    static List<Path> locations() {
        return Stream.of(Ctl.class, ThreadPoolExecutor.class, Main.class)
                .map(ClassFiles::locationOf)
                .distinct()
                .toList();
    }
}
