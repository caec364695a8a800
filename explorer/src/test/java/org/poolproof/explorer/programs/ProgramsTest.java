package org.poolproof.explorer.programs;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.lang.reflect.Method;
import java.util.Comparator;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.poolproof.explorer.Explorer;
import org.poolproof.explorer.Result;

/** Each program of the catalogues gets the verdict that its {@link Expect} states. {@code -Dprograms=TEXT} picks some by name. */
class ProgramsTest {
    static Stream<Method> programs() {
        return Stream.of(
                        TheJdk.class,
                        Initialisers.class,
                        Waiting.class,
                        Clocks.class,
                        Litmus.class,
                        HalfMade.class,
                        Outsiders.class,
                        DateFormats.class,
                        Scopes.class,
                        Omissions.class)
                .flatMap(catalogue -> Stream.of(catalogue.getDeclaredMethods()))
                .filter(method -> method.isAnnotationPresent(Expect.class))
                .filter(method -> method.toString().contains(System.getProperty("programs", "")))
                .sorted(Comparator.comparing(Method::toString));
    }

    @ParameterizedTest
    @MethodSource("programs")
    void programGetsItsVerdict(Method program) {
        Expect expect = program.getAnnotation(Expect.class);
        assumeTrue(Runtime.version().feature() >= expect.since());
        Result result =
                Explorer.of(program.getDeclaringClass(), program.getName()).run();
        Result.Verdict verdict = !expect.violated().isEmpty()
                ? Result.Verdict.VIOLATED
                : !expect.inconclusive().isEmpty() ? Result.Verdict.INCONCLUSIVE : Result.Verdict.EXHAUSTED;
        assertEquals(verdict, result.verdict(), result::toString);
        assertTrue(result.reason().orElse("").contains(expect.violated() + expect.inconclusive()), result::toString);
        assertTrue(String.join(" ", result.notes()).contains(expect.note()), result::toString);
        if (verdict == Result.Verdict.EXHAUSTED) {
            assertEquals(Set.of(expect.value()), result.outcomes());
        }
    }
}
