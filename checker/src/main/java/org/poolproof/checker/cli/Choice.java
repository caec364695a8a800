package org.poolproof.checker.cli;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import org.poolproof.checks.run.UsageException;

/** The value of an option that names one of some constants. */
final class Choice {
    private Choice() {}

    /** The one of {@code allowed} that {@code text} names, in any letter case, and with hyphens or underscores. */
    static <E extends Enum<E>> E of(String option, String text, Collection<E> allowed) {
        List<String> names = allowed.stream().map(each -> spelled(each.name())).toList();
        int index = names.indexOf(spelled(text));
        if (index < 0) {
            int last = names.size() - 1;
            throw new UsageException(option + " takes " + String.join(", ", names.subList(0, last)) + " or "
                    + names.get(last) + ", not '" + text + "'");
        }
        return List.copyOf(allowed).get(index);
    }

    private static String spelled(String text) {
        return text.strip().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
