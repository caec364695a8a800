package org.poolproof.checks.child;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;

/** Reads the lines of a file that another process is still writing. */
final class LogTail implements AutoCloseable {
    private static final int KEPT_LINES = 100;
    private static final int BYTES_PER_READ = 1 << 20;

    /** A longer line is delivered in pieces, so that a runaway child cannot fill our heap. */
    private static final int LONGEST_LINE = 16 << 20;

    private final InputStream in;
    private final Consumer<String> onLine;
    private final ByteArrayOutputStream unfinished = new ByteArrayOutputStream();
    private final Deque<String> last = new ArrayDeque<>();

    LogTail(Path file, Consumer<String> onLine) throws IOException {
        this.in = Files.newInputStream(file);
        this.onLine = onLine;
    }

    /** Delivers a bounded batch of the finished lines, and says whether there was one. */
    boolean readNewLines() throws IOException {
        return split(in.readNBytes(BYTES_PER_READ));
    }

    /** Delivers all that is left, once the writer is gone. */
    void readToEnd() throws IOException {
        for (byte[] bytes = in.readNBytes(BYTES_PER_READ); bytes.length > 0; bytes = in.readNBytes(BYTES_PER_READ)) {
            split(bytes);
        }
        if (unfinished.size() > 0) {
            deliver();
        }
    }

    List<String> lastLines() {
        return List.copyOf(last);
    }

    private boolean split(byte[] bytes) {
        boolean delivered = false;
        for (byte b : bytes) {
            if (b != '\n' && b != '\r') {
                unfinished.write(b);
            }
            if (b == '\n' || unfinished.size() == LONGEST_LINE) {
                deliver();
                delivered = true;
            }
        }
        return delivered;
    }

    private void deliver() {
        String line = unfinished.toString(StandardCharsets.UTF_8);
        unfinished.reset();
        if (last.size() == KEPT_LINES) {
            last.removeFirst();
        }
        last.addLast(line);
        onLine.accept(line);
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
