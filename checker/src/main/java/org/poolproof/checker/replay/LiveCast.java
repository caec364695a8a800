package org.poolproof.checker.replay;

import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.poolproof.explorer.schedule.Schedule;
import org.poolproof.explorer.vm.Subject;

/** A scenario on our own classes, played and judged by the explorer's own driver, which {@link LiveVm} lets run for real. */
final class LiveCast extends Cast {

    private final Subject subject;

    LiveCast(Subject subject) {
        this.subject = subject;
    }

    @Override
    Schedule.Driver driver() {
        return Schedule.Driver.SAME;
    }

    @Override
    List<String> jvmOptions() {
        return List.of("--add-opens=java.base/java.util.concurrent.atomic=ALL-UNNAMED");
    }

    @Override
    String scenario(Violation found) {

        return Template.named("Live")
                .withText(Map.of("program", subject.program(), "live", LiveVm.class.getName()))
                .with("given", code(subject.given()))
                .with("violated", Template.literals(found.violated()))
                .with("threads", found.threadsClause())
                .with("last", last(found))
                .text();
    }

    private static String last(Violation found) {
        if (found.isOfAConjecture()) {
            return "tell(\"looksLike\", " + code(found.schedule().view()) + ");";
        }
        boolean timers = found.needs(Schedule.Need.TIMERS_PENDING);
        return found.schedule().loops()
                ? "tell(\"runsForEver\");"
                : found.lasts() ? "tell(\"atRest\", " + timers + ");" : "";
    }

    /** As {@link LiveVm#value} reads it: a record or a constant is an array that begins with the name of its class. */
    private static String code(@Nullable Object value) {
        List<String> parts = new ArrayList<>();
        if (value instanceof List<?> list) {
            return list.stream()
                    .map(LiveCast::code)
                    .collect(Collectors.joining(", ", "Arrays.asList(new Object[] {", "})"));
        } else if (value instanceof Enum<?> constant) {
            parts.add(Template.literals(List.of(constant.getDeclaringClass().getName(), constant.name())));
        } else if (value instanceof Record) {
            parts.add(Template.literal(value.getClass().getName()));
            for (RecordComponent component : value.getClass().getRecordComponents()) {
                try {
                    parts.add(code(component.getAccessor().invoke(value)));
                } catch (ReflectiveOperationException e) {
                    throw new LinkageError(component.toString(), e);
                }
            }
        } else {
            return value instanceof String text ? Template.literal(text) : value + (value instanceof Long ? "L" : "");
        }
        return "new Object[] {" + String.join(", ", parts) + "}";
    }
}
