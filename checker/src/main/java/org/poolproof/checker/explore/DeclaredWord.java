package org.poolproof.checker.explore;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.poolproof.checker.explore.driver.WordLayout;
import org.poolproof.checks.run.ClassFiles;
import org.poolproof.checks.run.MethodName;
import org.poolproof.checks.run.UsageException;
import org.poolproof.checks.run.UserClass;

/**
 * What {@code --word}, {@code --word-layout} and {@code --word-states} say of a user's pool.
 *
 * @param field as {@code owner/Class.name}
 * @param arguments the options that say it again
 */
public record DeclaredWord(String field, WordLayout layout, List<String> arguments) {
    private static final Pattern LAYOUT =
            Pattern.compile("state=(\\d\\d?)\\.\\.(\\d\\d?),count=(\\d\\d?)\\.\\.(\\d\\d?)");
    private static final int MAX_BITS = 31;

    /** Without {@code bits} and {@code states}, they are those of the JDK's pool. */
    public static DeclaredWord parse(
            String text, @Nullable String bits, @Nullable String states, List<Path> classPath) {
        MethodName name = MethodName.parse("--word", text);
        String owner;
        try (ClassFiles files = new ClassFiles(classPath)) {
            owner = UserClass.find("--word", name.className(), files).internalName();
            if (UserClass.declarations("--word", owner, files).fields.stream()
                    .noneMatch(each -> each.name.equals(name.method())
                            && (each.access & Opcodes.ACC_STATIC) == 0
                            && each.desc.matches("[IJ]|Ljava/util/concurrent/atomic/Atomic(Integer|Long);"))) {
                throw new UsageException("--word: " + name.className()
                        + " declares no int, long, AtomicInteger or AtomicLong called '" + name.method() + "'");
            }
        }
        if ((bits == null) != (states == null)) {
            throw new UsageException("--word-layout and --word-states go together");
        }
        List<String> arguments = new ArrayList<>(List.of("--word", name.toString()));
        if (bits != null && states != null) {
            arguments.addAll(List.of("--word-layout", bits, "--word-states", states));
        }
        return new DeclaredWord(
                owner + "." + name.method(),
                bits == null || states == null ? WordLayout.ofTheJdk() : layout(bits, states),
                arguments);
    }

    private static WordLayout layout(String bits, String states) {
        Matcher parts = LAYOUT.matcher(
                bits.replaceAll("\\s", "").toLowerCase(Locale.ROOT).replaceFirst("^(count[^,]*),(.*)", "$2,$1"));
        int[] ends = parts.matches()
                ? IntStream.rangeClosed(1, 4)
                        .map(group -> Integer.parseInt(parts.group(group)))
                        .toArray()
                : new int[] {1, 0, 1, 0};
        int stateBits = ends[1] - ends[0] + 1;
        int countBits = ends[3] - ends[2] + 1;
        if (Math.min(stateBits, countBits) < 1
                || Math.max(stateBits, countBits) > MAX_BITS + 1
                || Math.max(ends[1], ends[3]) >= Long.SIZE
                || (ends[0] <= ends[3] && ends[2] <= ends[1])) {
            throw new UsageException(
                    "--word-layout takes two ranges of up to 32 bits that do not overlap, such as state=29..31,count=0..28, not '"
                            + bits + "'");
        }
        List<String> names = new ArrayList<>();
        List<Long> values = new ArrayList<>();
        for (String state : states.replaceAll("\\s", "").split(",", -1)) {
            long value = state.matches("\\w+=-?\\d{1,10}")
                    ? Long.parseLong(state.substring(state.indexOf('=') + 1))
                    : Long.MAX_VALUE;
            long held = value & ((1L << stateBits) - 1);
            if (value >= 1L << stateBits || value < -(1L << (stateBits - 1)) || values.contains(held)) {
                throw new UsageException(
                        "--word-states takes each state once, in order, with what its bits hold, such as RUNNING=-1,SHUTDOWN=0,TERMINATED=1, not '"
                                + states + "'");
            }
            names.add(state.substring(0, state.indexOf('=')).toUpperCase(Locale.ROOT));
            values.add(held);
        }
        return new WordLayout(ends[0], stateBits, ends[2], countBits, names, values);
    }
}
