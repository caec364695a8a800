package org.poolproof.prover.modular;

import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.poolproof.checks.run.UsageException;
import org.poolproof.prover.automaton.Automaton;

/** An invariant as text: comments that say what the bits and the nodes mean, then one view a line, in hex. */
final class InvariantFile {
    private InvariantFile() {}

    /** Writes the views and reads them back, so that what is confirmed is what the file says. */
    static ViewSet through(Path file, Automaton automaton, ViewSet views) {
        try {
            write(file, automaton, views);
            ViewSet read = new ViewSet();
            try (Stream<String> lines = Files.lines(file)) {
                lines.filter(line -> !line.startsWith("#")).forEach(line -> read.add(Long.parseLong(line, 16)));
            }
            return read;
        } catch (IOException e) {
            throw new UsageException("--smt: cannot write " + file + ": " + e);
        }
    }

    private static void write(Path file, Automaton automaton, ViewSet views) throws IOException {
        Files.createDirectories(file.getParent());
        try (BufferedWriter out = Files.newBufferedWriter(file)) {
            for (ViewPart part : ViewPart.values()) {
                out.write("# " + part + " has " + part.bits + " bits from bit " + part.shift() + "\n");
            }
            for (int node = Automaton.OUTSIDE + 1; node < automaton.size(); node++) {
                out.write("# node " + node + " is at " + automaton.where(node) + "\n");
            }
            for (int position = 0; position < views.size(); position++) {
                out.write(Long.toHexString(views.get(position)) + "\n");
            }
        }
    }
}
