package org.poolproof.explorer.differential;

import java.util.SplittableRandom;

/** Generates programs of one thread, over the language and its everyday classes. */
final class LanguagePrograms {
    private static final int STATEMENTS = 16;
    private static final int DEPTH = 4;

    private static final String MEMBERS = """
            static final StringBuilder LOG = new StringBuilder();
            static int log(Object x) { LOG.append(x).append(' '); return 1; }
            int i = 7; long l = -3; float f = 1.5f; double d = -2.25; byte b = -9; short h = 300; char c = 'q'; boolean z; String s = "seed"; Object o; Integer box = 127;
            static int si; static long sl = 1L << 40;
            int[] ints = {3, -1, 4}; long[] longs = {1, 2}; byte[] bytes = {-128, 127}; char[] chars = {'a', 'Z'}; short[] shorts = {-1, 1}; float[] floats = {0.1f, 2}; double[] doubles = {0.5, -0.0}; boolean[] flags = {true, false};
            int[][] grid = new int[2][3]; Object[] texts = new String[] {"x", null};
            List<Integer> list = new `ArrayList LinkedList Vector`<>(List.of(5, 1, 3)); Deque<Integer> deque = new ArrayDeque<>(); Queue<Integer> heap = new PriorityQueue<>();
            Map<String, Integer> map = new `HashMap TreeMap LinkedHashMap ConcurrentHashMap Hashtable`<>(); Set<Integer> set = new `HashSet TreeSet LinkedHashSet`<>(); BitSet bits = new BitSet(); ThreadLocal<Integer> local = ThreadLocal.withInitial(() -> log("local"));
            enum Colour { RED, GREEN { int weight() { return 9; } }, BLUE; int weight() { return ordinal(); } }
            sealed interface Shape permits Dot, Box { default String tag() { return "shape"; } }
            record Dot(int x, double y) implements Shape { public String tag() { return Shape.super.tag() + x; } }
            record Box(String name, long size, float part, char mark, boolean open) implements Shape { Box { if (size == 1) throw new IllegalArgumentException("one"); } }
            static class Base { static final int CONSTANT = 4; static int x = log("Base"); int v = 1; Base() { log(who()); } String who() { return "base"; } Object self() { return 1; } }
            interface Plain { int X = log("Plain"); }
            interface Mixin { int X = log("Mixin"); default int twice(int x) { return 2 * x; } }
            static class Sub extends Base implements Plain, Mixin { static int y; static { y = log("Sub") + x; } int v = 2; String who() { return "sub" + v + super.v; } Integer self() { return 2; } }
            static class Ping { static int x = Pong.x + log("Ping"); }
            static class Pong { static int x = Ping.x + 10 * log("Pong"); }
            static class Bad { static int x = 1 / (log("Bad") - 1); }
            static class Worse extends Bad { static int y = log("Worse"); }
            class Inner { int get() { return i++; } }
            record Resource(boolean fails) implements AutoCloseable { public void close() { log("close"); if (fails) throw new IllegalStateException("close"); } }
            static int fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }
            static int count(Object... xs) { return xs == null ? -1 : xs.length; }
            synchronized int settle(int x) { try { return 10 / x; } catch (ArithmeticException e) { return log(e.getMessage()); } finally { if (x == 1) return -1; } }
            """;

    private static final String RULES = """
            int:
            `0 1 2 (-1) 3 31 32 33 200 (-129) 65536 Integer.MAX_VALUE Integer.MIN_VALUE i i si p p`
            ($int `+ - * / % & | ^ << >> >>>` $int)
            ($int `+ - * / % & | ^ << >> >>>` $int)
            (`- ~` $int)
            ((int) (`byte short char int`) $number)
            (`i si p ints[1] grid[1][2]` `= += -= *= /= %= ^= <<= >>>=` $int)
            ((int) (`b h c bytes[0] chars[1] shorts[0]` `+= -= *= /=` $number))
            ((int) `i++ --si p++ --p b++ h-- c++ ints[0]++ --bytes[0] box++`)
            ($bool ? $int : $int)
            ((int) `ints bytes chars shorts`[$index])
            Math.`max min floorMod floorDiv addExact multiplyExact`($int, $int)
            Integer.`bitCount reverse reverseBytes highestOneBit numberOfLeadingZeros numberOfTrailingZeros signum`($int)
            Integer.`rotateLeft compare compareUnsigned divideUnsigned remainderUnsigned`($int, $int)
            `Long.compare($long,$long) Double.compare($double,$double) Float.floatToIntBits($float) Math.round($float) Math.toIntExact($long)`
            $string.`length() hashCode() indexOf('e') lastIndexOf("e") codePointAt(0)`
            $string.`compareTo compareToIgnoreCase indexOf`($string)
            Integer.parseInt($string)
            (switch ($int) { case 0 -> $int; case 1, 2 -> 5; case 3 -> { yield $int; } default -> -1; })
            (switch ($int) { case -129 -> 1; case 200 -> $int; case Integer.MIN_VALUE -> 3; default -> 4; })
            (switch ($string) { case "Aa" -> 1; case "BB" -> 2; case "" -> $int; default -> 0; })
            (switch ($colour) { case RED -> $int; case GREEN -> 2; case BLUE -> 3; })
            $colour.`weight ordinal`()
            `Base.CONSTANT Base.x Sub.x Sub.y Plain.X Mixin.X Ping.x Pong.x Bad.x Worse.y`
            new Sub().twice($int)
            new Inner().get()
            `fib(5) count() count(1,2.0) count((Object[])null) box.intValue() local.get().intValue()`
            settle($int)
            ((int) (Integer) $object)
            $shape.hashCode()
            $stream.`sum() max().orElse(-1) reduce(1,(x@,y@)->x@*31+y@) findFirst().getAsInt()`
            ((IntBinaryOperator) `Math::max Integer::sum (x@,y@)->x@-y@*i`).applyAsInt($int, $int)
            ((Function<Integer, Integer>) x@ -> x@ + si).andThen(Math::abs).apply($int).intValue()
            new Random($long).nextInt(100)
            index:
            `0 1 0 1 2 (-1)`
            long:
            `0L 1L (-1L) 63L 4294967296L Long.MAX_VALUE Long.MIN_VALUE l sl q`
            ($long `+ - * / % & | ^ << >> >>>` $long)
            ($long `+ * << >> >>>` $int)
            (`- ~` $long)
            ((long) $number)
            (`l sl q longs[1]` `+= -= *= /=` $number)
            (`l++ --sl q++ longs[0]--`)
            Math.`max floorMod addExact multiplyExact multiplyHigh`($long, $long)
            `Math.round($double) Double.doubleToLongBits($double) Long.reverse($long) Integer.toUnsignedLong($int)`
            `SECONDS DAYS NANOSECONDS`.`toNanos toMillis`($long)
            float:
            `0f (-0f) 0.1f 3e9f 16777217f Float.NaN Float.MAX_VALUE Float.MIN_VALUE Float.NEGATIVE_INFINITY f`
            ($float `+ - * / %` $float)
            (- $float)
            ((float) $number)
            (`f floats[0]` `+= *= /=` $number)
            Math.`min max`($float, $float)
            double:
            `0.0 (-0.0) 0.1 (-2.5) 1e19 1e-320 Double.NaN Double.MAX_VALUE Double.POSITIVE_INFINITY d r`
            ($double `+ - * / %` $double)
            (- $double)
            ((double) $number)
            (`d r doubles[1]` `+= -= *= %=` $number)
            Math.`sqrt abs floor ceil rint signum ulp nextUp`($double)
            StrictMath.`sin log exp cbrt atan`($double)
            `Math.min Math.max StrictMath.pow`($double, $double)
            number:
            $int
            $long
            $float
            $double
            bool:
            `true false z flags[0]`
            ($number `< <= > >= == !=` $number)
            ($int `< <= > >= == !=` $int)
            ($bool `&& || ^ & |` $bool)
            (!$bool)
            (`z flags[1]` ^= $bool)
            ($object instanceof `String Number Comparable<?> Shape Object[] int[] Cloneable java.io.Serializable Base Mixin CharSequence[]`)
            ($object instanceof Dot dot@ && dot@.x() > 0)
            Objects.`equals deepEquals`($object, $object)
            $string.`equals contains startsWith equalsIgnoreCase`($string)
            ($string`.intern() .toString()` == "seed")
            (Integer.valueOf((byte) $int) == box)
            $shape.equals($shape)
            Character.`isLetter isDigit isUpperCase isWhitespace`((char) $int)
            string:
            `"" "Aa" "BB" "seed" "-12" "a,b,,c" "\\u00e9\\u20ac" "\\ud83d\\ude00" s`
            ($string + $number)
            ($string + $value + (char) ($int & 127) + $bool)
            (s += $int)
            $string.`toUpperCase(Locale.ROOT) strip() repeat(2) substring(1) replace('e','E') replace("a","xy") replaceAll("[a-e]+","_")`
            new StringBuilder($string).`reverse() insert(1,2.5f) deleteCharAt(0) append(chars)`.toString()
            String.join("|", $string.split(","))
            `Integer.toHexString($int) Long.toString($long,36) Double.toString($double) Float.toString($float) Double.toHexString($double)`
            String.format(Locale.ROOT, "%5d %s %x", $int, $string, $long)
            new String($string.getBytes(java.nio.charset.StandardCharsets.UTF_8), java.nio.charset.StandardCharsets.`UTF_8 ISO_8859_1`)
            $colour.`name toString`()
            $shape.`tag toString`()
            ((String) $object)
            $object.getClass().`getName getSimpleName`()
            new `Base Sub`().who()
            $stream.mapToObj(Integer::toString).collect(Collectors.joining("+"))
            BigInteger.valueOf($long).`pow(3) shiftLeft(70) mod(BigInteger.TEN)`.toString()
            colour:
            Colour.`RED GREEN BLUE`
            Colour.values()[$index]
            Colour.valueOf(`"RED" "BLUE" "PINK"`)
            shape:
            new Dot(1, `0.0 -0.0 Double.NaN`)
            new Dot($int, $double)
            new Box($string, $long, $float, c, $bool)
            value:
            ((Object) `null box 'c' 1L 2.0f "seed" b h z`)
            ((Object) $number)
            ((Object) $string)
            ((Object) $colour)
            ((Object) $shape)
            ((Object) `list map set`.toString())
            ((Object) Optional.ofNullable($value).map(String::valueOf))
            ((Base) new Sub()).self()
            object:
            ((Object) `o null ints texts grid box s`)
            $value
            $value
            ((Object) new `Base() Sub() int[0][] Dot[1]`)
            stream:
            `IntStream.range(0,4) Arrays.stream(ints) list.stream().mapToInt(Integer::intValue) "abc".chars() IntStream.empty()`
            $stream.`sorted() distinct() skip(1) limit(2)`
            $stream.map(x@ -> x@ `+ * / %` `i 2 si`)
            $stream.filter(x@ -> x@ % 2 == 0)
            $stream.flatMap(x@ -> IntStream.of(x@, -x@))
            statement:
            log($number);
            log($number);
            log($string);
            log($bool);
            log($value);
            o = $object;
            `ints[$index] grid[$index][$index]` = $int;
            texts[$index] = $value;
            if ($bool) { $statement } else { $statement }
            for (int k@ = 0; k@ < 3; k@++) { if ($bool) `continue break`; $statement }
            out@: for (int k@ : ints) { int n@ = 0; do { if (k@ > $int) `continue break` out@; $statement } while (++n@ < 2); }
            switch ($int & 3) { case 0: $statement case 1: log("fell"); break; default: $statement }
            try { $statement $throw } catch (`RuntimeException IllegalStateException ArithmeticException|Error` e@) { log(e@.getClass().getName()); } finally { $statement }
            try { try { $throw } finally { $throw } } catch (IllegalStateException e@) { log(e@.getMessage()); }
            try (Resource r@ = new Resource($bool); Resource t@ = `null r@`) { $throw } catch (RuntimeException e@) { log(e@.getSuppressed().length); }
            try { log(`ints[p] 1/(p-p) 1L%(q-q) grid[1][-1]`); } catch (RuntimeException e@) { log(e@.getMessage()); }
            synchronized (`this o s`) { $statement }
            log(Arrays.deepToString(new `int long String boolean`[$index][$index]));
            System.arraycopy(`ints ints longs texts`, $index, `ints ints texts`, $index, $index);
            Arrays.sort(`ints longs doubles bytes chars floats`);
            log(Arrays.`toString hashCode`(`ints.clone() Arrays.copyOf(doubles,3) Arrays.copyOfRange(bytes,1,4) chars floats flags`));
            log(`list set deque heap`.`add add remove contains`((Integer) $int));
            log(`list.get($index) list.remove($index) deque.pollLast() deque.pop() heap.poll() list.subList(0,1) List.copyOf(list).add(1)`);
            log(map.`put putIfAbsent getOrDefault`($string, $int));
            log(map.merge($string, $int, Integer::sum));
            list.sort(Comparator.`<Integer>reverseOrder() comparing(String::valueOf)`);
            for (int k@ : list) { if ($bool) list.remove((Integer) k@); }
            log($stream.boxed().collect(Collectors.`toList() toSet() groupingBy(x@->x@%2) partitioningBy(x@->x@>1) averagingInt(x@->x@)`));
            log(EnumSet.of($colour, $colour) + "" + new EnumMap<>(Map.of($colour, 1)));
            bits.flip($int & 127);
            local.`remove() set($int)`;
            new Runnable() { int n = log("anonymous"); public void run() { i += n; } }.run();
            throw:
            if ($bool) throw new `IllegalStateException IllegalArgumentException AssertionError`("thrown@");
            """;

    private LanguagePrograms() {}

    static Sample generate(long seed) {
        Grammar grammar = new Grammar(RULES, new SplittableRandom(seed));
        StringBuilder members = new StringBuilder(grammar.expand(MEMBERS, 0));
        members.append("String run() {\n  int p = 5; long q = 1L << 33; double r = 0.75;\n");
        for (int i = 0; i < STATEMENTS; i++) {
            members.append(grammar.expand(
                    "  try { $statement } catch (RuntimeException | LinkageError | AssertionError e) { log(e.getClass().getName()); }\n",
                    DEPTH));
        }
        members.append("""
                  log(Arrays.deepToString(new Object[] {p, q, r, i, l, f, d, b, h, (int) c, z, s, box, si, sl, ints, longs, bytes, shorts, floats, doubles, flags, grid, texts, list, deque, heap, map, set, bits}));
                  return LOG.toString();
                }""");
        return new Sample(seed, "Language", members.toString(), true, false);
    }
}
