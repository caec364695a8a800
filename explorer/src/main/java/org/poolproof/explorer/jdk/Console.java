package org.poolproof.explorer.jdk;

import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Standard output. It prints nothing and takes no lock, but asks each object for its text. No constructor runs. */
@SuppressWarnings({"UnsynchronizedOverridesSynchronized", "ReturnValueIgnored"}) // Both are the point.
final class Console extends PrintStream {
    private Console() {
        super(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8);
    }

    /** Runs whatever code of the user's printing {@code value} would. */
    static void ask(@Nullable Object value) {
        if (!(value instanceof Number) || !Jvm.isOfTheJdk(value.getClass())) {
            String.valueOf(value);
        }
    }

    @Override
    public void print(@Nullable Object value) {
        ask(value);
    }

    @Override
    public void println(@Nullable Object value) {
        print(value);
    }

    @Override
    public PrintStream format(String format, Object... values) {
        for (Object value : values) {
            print(value);
        }
        return this;
    }

    @Override
    public PrintStream format(Locale locale, String format, Object... values) {
        return format(format, values);
    }

    /** After JDK 17, a writer on this stream asks. */
    @SuppressWarnings("MissingOverride")
    public Charset charset() {
        return StandardCharsets.UTF_8;
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}

    @Override
    public void write(int value) {}

    @Override
    public void write(byte[] bytes, int from, int length) {}

    @Override
    public void println() {}

    @Override
    public void print(@Nullable String value) {}

    @Override
    public void println(@Nullable String value) {}
}
