package org.poolproof.explorer.differential;

import java.util.List;

/**
 * Something for threads to race on, in templates of {@link Grammar}.
 *
 * @param fields the members of the program's class
 * @param end an expression for what is left once the threads have ended
 * @param calls one a line: an expression, or statements that end in a semicolon or a brace. {@code OTHER} is another
 *     thread. A mark may come first: {@code ?} if it could wait for ever, {@code ??} if not even an interrupt ends that.
 */
record Subject(String name, String fields, String end, List<String> calls) {
    Subject(String name, String fields, String end, String calls) {
        this(name, fields, end, calls.lines().toList());
    }
}
