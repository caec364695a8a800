package org.poolproof.checker.replay;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import javax.tools.ToolProvider;
import org.poolproof.checks.child.ChildExit;
import org.poolproof.checks.child.ChildJvm;

/**
 * One run of a reproducer.
 *
 * @param sentence what its judge saw, or where the threads left the story
 * @param log its whole output
 */
record Performance(boolean shown, String sentence, Path log) {

    /** Above all the limits that a reproducer has itself. */
    private static final Duration TIME_LIMIT = Duration.ofMinutes(10);

    private static final String SHOWN = "SHOWN: ";
    private static final String NOT_SHOWN = "NOT SHOWN: ";

    /** Compiles and runs it in {@code folder}. */
    static Performance of(Reproducer reproducer, List<Path> classPath, Path folder)
            throws IOException, InterruptedException {
        Path source = Files.writeString(folder.resolve(reproducer.className() + ".java"), reproducer.source());
        Path classes = Files.createDirectories(folder.resolve("classes"));
        Path log = folder.resolve("replay.log");
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        String[] arguments = {"-proc:none", "-cp", classes.toString(), "-d", classes.toString(), source.toString()};
        if (ToolProvider.getSystemJavaCompiler().run(null, errors, errors, arguments) != 0) {
            throw new IllegalStateException(
                    "a reproducer does not compile: " + errors.toString(StandardCharsets.UTF_8));
        }
        String[] last = {""};
        ChildExit exit = new ChildJvm(reproducer.className(), log, TIME_LIMIT)
                .classPath(List.of(classes))
                .classPath(classPath)
                .jvmOptions(List.of("-Xmx256m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"))
                .onLine(line -> last[0] = line.startsWith(SHOWN) || line.startsWith(NOT_SHOWN) ? line : last[0])
                .run();
        return new Performance(
                exit.status() == 1 && last[0].startsWith(SHOWN),
                last[0].isEmpty() ? exit.describe() + "." : last[0].substring(last[0].indexOf(SHOWN) + SHOWN.length()),
                log);
    }
}
