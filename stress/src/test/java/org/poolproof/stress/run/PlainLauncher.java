package org.poolproof.stress.run;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.poolproof.stress.run.Launcher.Command;
import org.poolproof.stress.run.Launcher.Exit;

/** Runs JVMs on the tests' class path, behind the classes in {@code folder}, which also takes the logs. */
record PlainLauncher(Path folder) implements Launcher {
    static final String OUT_OF_TIME = "the time ran out";

    @Override
    public Exit launch(Command command) throws InterruptedException {
        List<String> line = new ArrayList<>();
        line.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        line.addAll(command.jvmOptions());
        line.addAll(List.of("-cp", folder + File.pathSeparator + System.getProperty("java.class.path")));
        line.add(command.mainClass());
        line.addAll(command.arguments());
        Path log = folder.resolve(command.name() + ".log");
        try {
            Process jvm = new ProcessBuilder(line)
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start();
            try {
                int status = jvm.waitFor(command.limit().toMillis(), MILLISECONDS) ? jvm.exitValue() : -1;
                List<String> output = Files.readAllLines(log);
                return new Exit(status, status == -1 ? OUT_OF_TIME : "status " + status + " " + output, output);
            } finally {
                jvm.destroyForcibly().waitFor();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
