package org.poolproof.explorer.programs;

import static org.poolproof.explorer.Explore.outcome;
import static org.poolproof.explorer.programs.Threads.race;
import static org.poolproof.explorer.programs.Threads.thrownBy;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Field;
import java.math.BigInteger;
import java.text.DecimalFormat;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.poolproof.explorer.Explore;

/** Text, boxes, enums, streams and reflection are the JDK's own. */
public final class TheJdk {
    private volatile int state;
    private volatile String name = "a";
    private byte small = 127;

    private TheJdk() {}

    record Point(int x, double y, String label) {}

    enum Colour {
        RED {
            @Override
            int warmth() {
                return 1;
            }
        },
        BLUE;

        int warmth() {
            return 0;
        }
    }

    @Expect("1234.5, 12.3%, 1.2E4, NaN, (3)")
    public static void decimalFormatHasAllItsSymbols() throws Exception {
        outcome(
                new DecimalFormat("#,##0.00").parse("1,234.5"),
                new DecimalFormat("0.0%").format(0.123),
                new DecimalFormat("0.0E0").format(12_345),
                new DecimalFormat("0").format(Double.NaN),
                new DecimalFormat("0;(0)").format(-3));
    }

    @Expect("job-1, job-2")
    public static void computedStringsAreDistinctKeys() throws Exception {
        Map<String, Boolean> seen = new ConcurrentHashMap<>();
        AtomicInteger ids = new AtomicInteger();
        Threads.Body add = () -> seen.put("job-" + ids.incrementAndGet(), true);
        race(add, add);
        outcome(new TreeSet<>(seen.keySet()).toArray());
    }

    @Expect("  7|x|1.50|ff, [a, b], ÉA€, true, 2.5, 1267650600228229401496703205376")
    public static void text() {
        outcome(
                String.format("%3d|%s|%.2f|%x", 7, "x", 1.5, 255),
                Arrays.toString(Pattern.compile("\\s*;").split("a ;b")),
                "éa€".toUpperCase(Locale.ROOT),
                "a1".matches("\\w\\d"),
                "" + 2.5,
                BigInteger.TWO.pow(100));
    }

    @Expect("Point[x=1, y=2.0, label=p], true, false, true")
    public static void records() {
        Point point = new Point(1, 2, "p");
        outcome(
                point,
                point.equals(new Point(1, 2, "p")),
                point.equals(new Point(1, 3, "p")),
                point.hashCode() == new Point(1, 2, "p").hashCode());
    }

    @Expect("{SECONDS=1}, [RED, BLUE], 1, 20, {false=[1, 3], true=[2]}")
    public static void enumsAndStreams() throws Exception {
        race(() -> {
            Map<TimeUnit, Integer> units = new EnumMap<>(TimeUnit.class);
            units.put(TimeUnit.SECONDS, 1);
            outcome(
                    units,
                    EnumSet.allOf(Colour.class),
                    Colour.valueOf("RED").warmth(),
                    IntStream.range(0, 5).map(n -> 2 * n).sum(),
                    Stream.of(1, 2, 3).collect(Collectors.partitioningBy(n -> n % 2 == 0)));
        });
    }

    @Expect("true, false, -128")
    @SuppressWarnings({"BoxedPrimitiveEquality", "ReferenceEquality", "IdentityBinaryExpression"
    }) // That is what is tested.
    public static void boxesAndBytes() throws Exception {
        TheJdk holder = new TheJdk();
        MethodHandles.lookup().findVarHandle(TheJdk.class, "small", byte.class).getAndAdd(holder, (byte) 1);
        outcome(
                Integer.valueOf(100) == Integer.valueOf(100),
                Integer.valueOf(1000) == Integer.valueOf(1000),
                holder.small);
    }

    @Expect({"1, b, 2", "2, b, 2"})
    public static void updaters() throws Exception {
        AtomicIntegerFieldUpdater<TheJdk> state = AtomicIntegerFieldUpdater.newUpdater(TheJdk.class, "state");
        AtomicReferenceFieldUpdater<TheJdk, String> name =
                AtomicReferenceFieldUpdater.newUpdater(TheJdk.class, String.class, "name");
        AtomicLongArray cells = new AtomicLongArray(2);
        TheJdk holder = new TheJdk();
        Threads.Body body = () -> {
            state.set(holder, state.get(holder) + 1);
            name.compareAndSet(holder, "a", "b");
            cells.incrementAndGet(1);
        };
        race(body, body);
        outcome(holder.state, holder.name, cells.get(1));
    }

    @Expect("3, bc, NoSuchFieldException, InaccessibleObjectException, ClassNotFoundException, 5")
    public static void reflection() throws Throwable {
        TheJdk holder = TheJdk.class.getDeclaredConstructor().newInstance();
        Field field = TheJdk.class.getDeclaredField("state");
        field.setInt(holder, 3);
        MethodHandle max = MethodHandles.lookup()
                .findStatic(Math.class, "max", MethodType.methodType(int.class, int.class, int.class));
        outcome(
                field.get(holder),
                String.class.getMethod("substring", int.class).invoke("abc", 1),
                thrownBy(() -> outcome(TheJdk.class.getField("none"))),
                thrownBy(() -> String.class.getDeclaredField("value").setAccessible(true)),
                thrownBy(() -> Class.forName("no.Such")),
                (int) max.invokeExact(4, 5));
    }

    @Expect(violated = "held by")
    public static void deadlockThroughToString() throws Exception {
        class Account {
            Account other;

            synchronized void log() {
                System.out.println("with " + other);
            }

            @Override
            public synchronized String toString() {
                return "account";
            }
        }
        Account one = new Account();
        one.other = new Account();
        one.other.other = one;
        race(one::log, one.other::log);
    }

    @Expect(value = "null, 2", note = "were not set: no.such")
    public static void propertiesAreStatedSettings() {
        outcome(System.getProperty("no.such"), Runtime.getRuntime().availableProcessors());
    }

    @Expect({"0", "1", "2"})
    public static void smallRandomNumberIsAChoice() {
        outcome(new Random().nextInt(3));
    }

    @Expect("0")
    public static void seededRandomNumberIsNot() {
        outcome(new Random(42).nextInt(10));
    }

    @Expect(violated = "AssertionError")
    public static void failureBehindALargeRandomNumber() {
        assert Math.random() < 0.5;
    }

    @Expect({"true", "false"})
    public static void orderOfIdentityHashesIsAChoice() {
        Object first = new Object();
        Map<Object, String> map = new HashMap<>(Map.of(first, "x"));
        map.put(new Object(), "y");
        outcome(map.keySet().iterator().next().equals(first));
    }

    @Expect(inconclusive = "inside java.io.File")
    public static void filesCannotBeFollowed() {
        outcome(new java.io.File("settings").exists());
    }

    @Expect({"a", "b"})
    public static void freeChoice() {
        outcome(Explore.choose("a", "b"));
    }

    @Expect({"WrongMethodTypeException", "ClassCastException"})
    public static void handleRefusesByTheDeclaredTypeFirst() {
        VarHandle cell = MethodHandles.arrayElementVarHandle(int[].class);
        try {
            if (Explore.choose(true, false)) {
                cell.set(new int[1], 0, "x");
            } else {
                cell.set(new int[1], 0, (Object) "x");
            }
        } catch (RuntimeException e) {
            outcome(e.getClass().getSimpleName());
        }
    }

    static String shared = "";

    /** Bytes that threads write make every array of bytes suspect, a string's too. */
    @Expect("true")
    public static void sharedStringIsReadInOneStep() throws InterruptedException {
        byte[][] box = new byte[1][];
        Thread other = new Thread(() -> {
            box[0] = new byte[1];
            box[0][0]++;
            shared += "ab" + box[0][0];
        });
        other.start();
        other.join();
        box[0][0]++;
        outcome(shared.intern().equals("ab1") && box[0][0] == 2);
    }
}
