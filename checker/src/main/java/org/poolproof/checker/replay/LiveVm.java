package org.poolproof.checker.replay;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.poolproof.explorer.guest.Program;

/**
 * The explorer's primitives on a real JVM, in which one thread runs at a time. The static methods are those of {@code Vm}
 * and {@code Inspect} that our own scenarios use. The others are called by a reproducer, with what its debugger sees.
 */
public final class LiveVm {

    private static volatile @Nullable LiveVm running;

    private final String programClass;
    private final List<?> given;
    private final List<String> violated;
    private final Consumer<String> fault;
    private final Runnable optional;
    private final Map<Thread, Integer> marks = new ConcurrentHashMap<>();
    private final Map<Object, String> letters = new ConcurrentHashMap<>();
    private final AtomicInteger lettered = new AtomicInteger();

    /** The thread on whose behalf the current one tells the scenario of an event. */
    private static final ThreadLocal<Thread> SUBJECT = ThreadLocal.withInitial(Thread::currentThread);

    private volatile @Nullable Program program;
    private volatile @Nullable LongSupplier word;
    private volatile long wordBefore;

    /** Only a failure of the invariants {@code violated} is a {@code fault}. */
    public LiveVm(String program, List<?> given, List<String> violated, Consumer<String> fault, Runnable optional)
            throws IOException, IllegalAccessException {
        Linker.bindPrimitivesTo(LiveVm.class);
        programClass = program;
        this.given = (List<?>) Objects.requireNonNull(value(given));
        this.violated = violated;
        this.fault = fault;
        this.optional = optional;
    }

    /** What {@code LiveCast} has written as code. */
    static @Nullable Object value(@Nullable Object code) {
        if (code instanceof List<?> list) {
            return list.stream().map(LiveVm::value).toList();
        }
        if (!(code instanceof Object[] parts)) {
            return code;
        }
        try {
            Class<?> type = Class.forName((String) parts[0]);
            if (type.isEnum()) {
                return type.getField((String) parts[1]).get(null);
            }
            Constructor<?> canonical = type.getDeclaredConstructor(Stream.of(type.getRecordComponents())
                    .map(RecordComponent::getType)
                    .toArray(Class<?>[]::new));
            return canonical.newInstance(
                    Arrays.stream(parts).skip(1).map(LiveVm::value).toArray());
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(Arrays.toString(parts), e);
        }
    }

    public void play() throws Throwable {
        running = this;
        Program made = Class.forName(programClass)
                .asSubclass(Program.class)
                .getConstructor()
                .newInstance();
        program = made;
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> made.uncaught(failure));
        made.setUp();
    }

    public void starting(Thread parent, Thread child) {
        as(parent, () -> marks.put(child, program().threadStarting(child)));
    }

    /** The debugger has {@code thread} where it is to be, which may be at its end. */
    public void stopped(Thread thread) {
        as(thread, () -> {
            if (thread.getState() == Thread.State.TERMINATED && marks.containsKey(thread)) {
                program().threadEnded();
                marks.remove(thread);
            }
        });
    }

    public void timedOut(Thread thread, long nanos) {
        as(thread, () -> program().timedOut(nanos));
    }

    public void atRest(boolean timersPending) {
        program().atRest(liveMarks(), timersPending);
    }

    public void runsForEver() {
        program().runsForEver(liveMarks());
    }

    /** A conjecture has objected to a state that shows it these numbers. */
    public void looksLike(List<Integer> view) {
        if (Arrays.stream(program().view()).boxed().toList().equals(view)) {
            fault.accept("the pool went through the trace, and shows the conjecture all that it does there");
        }
    }

    private int[] liveMarks() {
        return marks.entrySet().stream()
                .filter(each -> each.getKey().isAlive())
                .mapToInt(Map.Entry::getValue)
                .toArray();
    }

    private void as(Thread thread, Runnable event) {
        SUBJECT.set(thread);
        try {
            lookAtTheWord();
            event.run();
        } finally {
            SUBJECT.remove();
        }
    }

    /** The debugger stops a thread after each change, so none is missed, and each is the current thread's. */
    private void lookAtTheWord() {
        LongSupplier watched = word;
        long before = wordBefore;
        if (watched != null && watched.getAsLong() != before) {
            wordBefore = watched.getAsLong();
            program().wordChanged(before, wordBefore);
        }
    }

    private static LiveVm vm() {
        return Objects.requireNonNull(running);
    }

    public static Program program() {
        return Objects.requireNonNull(vm().program);
    }

    public static Object given(Class<?> type) {
        return vm().given.stream().filter(type::isInstance).findFirst().orElseThrow();
    }

    /** The debugger has this return any other number that the trace has. */
    public static int choose(int ways) {
        return 0;
    }

    public static void await(boolean ready) {
        while (!ready) {
            Thread.interrupted();
            LockSupport.park();
        }
    }

    public static void optional() {
        vm().optional.run();
    }

    public static void fail(String invariants, String sentence, @Nullable Object[] subjects) {
        if (List.of(invariants.split(",", -1)).equals(vm().violated)) {
            Object[] names = Stream.of(subjects)
                    .map(subject -> subject instanceof Thread
                            ? "a thread"
                            : subject == null
                                    ? "null"
                                    : vm().letters
                                            .getOrDefault(
                                                    subject,
                                                    subject instanceof Runnable ? "of the set-up" : subject.toString()))
                    .toArray();
            vm().fault.accept(sentence.isEmpty() ? "the pool owes work" : String.format(Locale.ROOT, sentence, names));
        }
    }

    /** As in a trace, the set-up gives no letters. */
    public static void letter(Object task) {
        if (vm().marks.containsKey(Thread.currentThread())) {
            vm().letters.put(task, Character.toString('A' + vm().lettered.getAndIncrement()));
        }
    }

    public static int mark() {
        vm().lookAtTheWord();
        return vm().marks.getOrDefault(SUBJECT.get(), 0);
    }

    public static void setMark(int mark) {
        vm().marks.put(SUBJECT.get(), mark);
    }

    public static Object[] sealed(Object[] items) {
        return items.clone();
    }

    public static @Nullable Object object(Object holder, String field) {
        return Fields.isPrimitive(holder, field) ? null : Fields.read(holder, field);
    }

    public static boolean hasNumber(Object holder, String field) {
        return Fields.isPrimitive(holder, field);
    }

    public static long number(Object holder, String field) {
        return ((Number) Objects.requireNonNull(Fields.read(holder, field))).longValue();
    }

    public static void watch(Object holder, String field) {
        vm().wordBefore = number(holder, field);
        vm().word = () -> number(holder, field);
    }

    /** Those that the scenario's fields lead to. */
    public static Object[] made(Class<?> type) {
        return Fields.reachable(program()).stream().filter(type::isInstance).toArray();
    }
}
