package org.poolproof.explorer.vm;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.poolproof.explorer.code.Unsupported;
import org.poolproof.explorer.value.Time;
import org.poolproof.explorer.value.Unknown;
import org.poolproof.explorer.value.Values;
import org.poolproof.explorer.value.Zone;
import org.poolproof.explorer.vm.Execution.Mode;

/**
 * The one clock. It never goes back, and may jump ahead at any point. A reading is a variable of the state's
 * {@link Zone}, and a comparison of times goes each way that the zone allows. A reading that decides nothing is unknown,
 * and costs no state.
 */
public final class Clock implements Opcodes {
    /** The least that a reading can be, in nanoseconds: a day in 2023. */
    private static final long EPOCH = 1_700_000_000_000_000_000L;

    /** An instant that is further from a reading than this keeps that distance as a number. */
    private static final long NEAR = Zone.HORIZON / 4;

    private static final int MAX_LANDMARKS = 200;
    private static final int MAX_REFINEMENTS = 2;
    private static final String NOTE =
            "The clock never went back, could jump ahead at any point, and did not stand still for ever. Its readings were far from 0 and from overflow.";

    private final Machine machine;
    private final Set<Object> readAlone = new HashSet<>();
    private final TreeSet<Long> landmarks = new TreeSet<>(List.of(-1L, 0L, 1L));

    /** Holds the zone in its one element; null while no reading has decided anything. */
    private @Nullable HeapObject cell;

    Clock(Machine machine) {
        this.machine = machine;
        if (!machine.lessons.clockReads.isEmpty()) {
            cell = machine.base.create(true);
            cell.type = machine.classes().named("[Ljava/lang/Object;");
            cell.slots = HeapObject.emptySlots(1, Zone.START.keeping(permanentVariables()));
            Location location = machine.assumptions.of(cell, HeapObject.FIRST);
            location.written = true;
            location.needed = true;
            machine.notes().add(NOTE);
        }
    }

    private record Undecided(Clock clock, Object site) implements Unknown.Source {
        @Override
        public RuntimeException needed() {
            Runnable lesson = () -> clock.machine.lessons.clockReads.add(site);
            return clock.cell == null || clock.readAlone.contains(site)
                    ? Restart.ofMachine(lesson)
                    : Restart.ofStates(lesson);
        }
    }

    /** Whether {@code unknown} comes from a reading that has decided nothing so far. */
    public boolean isReading(Unknown unknown) {
        return unknown.source() instanceof Undecided;
    }

    /** The root that holds the zone; -1 if there is none. */
    public int root() {
        return cell == null ? -1 : cell.root;
    }

    /** The variables that every zone keeps, a bit each. */
    public int permanentVariables() {
        return (1 << Zone.PRESENT) | (machine.lessons.usesOrigin ? 1 << Zone.ORIGIN : 0);
    }

    /** The distances that the code itself has named. */
    public NavigableSet<Long> landmarks() {
        return landmarks;
    }

    /** How many other distances a search tells apart. */
    public int precision() {
        // A scenario reports no outcome, so only a counterexample calls for more.
        return !machine.subject().isProgram() && machine.lessons.refinements == 0
                ? 0
                : 16 << (4 * machine.lessons.refinements);
    }

    /** What to throw so that it tells more apart; null if it has been refined enough. */
    public @Nullable Restart refine() {
        return machine.lessons.refinements == MAX_REFINEMENTS
                ? null
                : Restart.ofStates(() -> machine.lessons.refinements++);
    }

    /** A reading in units of so many nanoseconds, for the call at {@code site}. */
    public Object read(Execution run, Object site, long unit) {
        if (run.isAlone()) {
            readAlone.add(site);
        }
        if (!machine.lessons.clockReads.contains(site)) {
            return new Unknown(new Undecided(this, site), true, EPOCH / unit, (EPOCH + Zone.HORIZON) / unit);
        }
        if (run.exploresSetUp() || machine.initialisers().isAheadOfTime(run)) {
            throw run.notAlone("a reading of the clock");
        }
        if (run.isAlone()) {
            if (!machine.lessons.usesOrigin) {
                throw Restart.ofMachine(() -> machine.lessons.usesOrigin = true);
            }
            return Time.instant(Zone.ORIGIN, unit);
        }
        if (run.isDivisible()) {
            run.step().racing();
        }
        return Time.instant(add(run, zone(run).withCopy(Zone.PRESENT, 0)), unit);
    }

    /**
     * When a wait of {@code nanos} that begins now is over: 0 if at once, {@code Long.MAX_VALUE} if never, and otherwise an
     * instant, or just {@code nanos} if nobody can tell.
     */
    public Object deadline(Execution run, Object nanos) {
        if (nanos instanceof Unknown unknown) {
            boolean open = unknown.source() instanceof Unknown.Outside;
            return !open ? Values.known(nanos) : unknown.least() > 0 || run.choose(2) == 0 ? 1L : 0L;
        }
        if (isBelow(run, nanos, 1)) {
            return 0L;
        }
        if (!isBelow(run, nanos, Zone.HORIZON)) {
            return Long.MAX_VALUE;
        }
        if (cell == null) {
            return nanos;
        }
        if (run.isAlone()) {
            throw run.notAlone("a timed wait");
        }
        if (nanos instanceof Time left) {
            // The span was measured from a reading that is past, so the wait lasts at least to its far end.
            boolean inNanos = left.divisor() == left.factor() && !left.isInstant() && left.plus() != Time.NONE;
            long lost = left.whole() ? 0 : left.divisor() - 1;
            return inNanos && zone(run).most(left.minus(), Zone.PRESENT) <= 0
                    ? Time.linear(left.plus(), Time.NONE, left.offset() + left.addend() - lost, 1)
                    : (Object) 1L;
        }
        // The wait begins now, and not when it ends.
        run.step().wrote();
        mark((Long) nanos);
        return Time.instant(add(run, zone(run).withCopy(Zone.PRESENT, (Long) nanos)), 1);
    }

    /** The clock has reached what {@link #deadline} gave. */
    public void reach(Execution run, Object deadline) {
        if (deadline instanceof Time time) {
            store(run, zone(run).with(time.plus(), Zone.PRESENT, -time.offset()));
        }
    }

    /** The result of the long operation {@code opcode}, of whose operands one at least is a time and none is unknown. */
    public Object compute(Execution run, int opcode, Object left, Object right) {
        Object result = switch (opcode) {
            case LADD -> sum(run, left, right);
            case LSUB -> sum(run, left, right instanceof Time time ? time.negated() : (Object) (-(Long) right));
            case LMUL -> product(left instanceof Time ? left : right, left instanceof Time ? right : left);
            case LDIV -> left instanceof Time time && right instanceof Long number ? time.dividedBy(number) : null;
            case LSHR ->
                left instanceof Time time && right instanceof Integer bits && !isBelow(run, time, 0)
                        ? time.dividedBy(1L << bits)
                        : null;
            default -> null;
        };
        return result != null ? result : Values.opaque(left instanceof Time ? left : right);
    }

    private static @Nullable Object product(Object time, Object other) {
        Time product = other instanceof Long number ? ((Time) time).times(number) : null;
        return product != null && product.factor() / 2 <= product.divisor() ? product : null;
    }

    private @Nullable Object sum(Execution run, Object left, Object right) {
        if (!(left instanceof Time one)) {
            return sum(run, right, left);
        }
        Object sum = right instanceof Time other ? sumOfTimes(run, one, other) : one.plus((Long) right);
        if (sum instanceof Time time
                && time.isInstant()
                && time.isLinear()
                && time.offset() != 0
                && -NEAR < time.offset()
                && time.offset() < NEAR
                && run.isStep()) {
            // An instant of its own, so that one that is moved on again and again comes back to a state already seen.
            mark(time.offset());
            return Time.instant(add(run, zone(run).withCopy(time.plus(), time.offset())), time.divisor());
        }
        return sum;
    }

    private @Nullable Object sumOfTimes(Execution run, Time one, Time other) {
        if (!one.isLinear() || !other.isLinear() || one.divisor() != other.divisor()) {
            return null;
        }
        List<Integer> plus = new ArrayList<>(List.of(one.plus(), other.plus()));
        List<Integer> minus = new ArrayList<>(List.of(one.minus(), other.minus()));
        plus.removeIf(variable -> variable == Time.NONE || minus.remove(variable));
        minus.removeIf(variable -> variable == Time.NONE);
        long offset = one.offset() + other.offset();
        if (plus.size() == 2 && !minus.isEmpty() && run.isStep()) {
            int sum = shifted(run, plus.get(0), plus.get(1), minus.get(0));
            return Time.linear(sum, minus.size() == 1 ? Time.NONE : minus.get(1), offset, one.divisor());
        }
        if (plus.isEmpty() && minus.isEmpty()) {
            return offset / one.divisor();
        }
        return plus.size() > 1 || minus.size() > 1
                ? null
                : Time.linear(
                        plus.isEmpty() ? Time.NONE : plus.get(0),
                        minus.isEmpty() ? Time.NONE : minus.get(0),
                        offset,
                        one.divisor());
    }

    /** A new variable for {@code one + other - minus}, as when what is left of a wait is added to a later reading. */
    private int shifted(Execution run, int one, int other, int minus) {
        Zone before = zone(run);
        int sum = before.size();
        Zone after = before.withFree()
                .with(sum, one, before.most(other, minus))
                .with(one, sum, before.most(minus, other))
                .with(sum, other, before.most(one, minus))
                .with(other, sum, before.most(minus, one));
        return add(run, after);
    }

    /** What {@code LCMP} gives, as far as the branch {@code next} tells its results apart. */
    Object compare(Execution run, Object left, Object right, int next) {
        if (!(left instanceof Time time)) {
            int mirrored = next == IFLT || next == IFGE ? IFGT : next == IFGT || next == IFLE ? IFLT : next;
            return Arithmetic.unary(INEG, compare(run, right, left, mirrored));
        }
        if (right instanceof Time other) {
            if (time.isInstant() && other.isInstant() && time.overflowsAt(EPOCH) != other.overflowsAt(EPOCH)) {
                return Long.compare(time.at(EPOCH), other.at(EPOCH));
            }
            Object difference = sumOfTimes(run, time, other.negated());
            return difference instanceof Long number
                    ? (Object) Long.signum(number)
                    : difference == null ? Values.opaque(time).derived(false) : compare(run, difference, 0L, next);
        }
        long number = (Long) right;
        if (next != IFGT && next != IFLE) {
            if (isBelow(run, time, number)) {
                return -1;
            }
            if (next == IFLT || next == IFGE) {
                return 1;
            }
        }
        return number == Long.MAX_VALUE || isBelow(run, time, number + 1) ? 0 : 1;
    }

    private boolean isBelow(Execution run, Object value, long bound) {
        if (!(value instanceof Time time)) {
            return (Long) value < bound;
        }
        decide(run, time, time::overflowsAt);
        return decide(run, time, difference -> time.at(difference) < bound);
    }

    /** Settles a question about {@code plus - minus} whose answer changes at most once as that grows. */
    private boolean decide(Execution run, Time time, LongPredicate question) {
        if (time.plus() == Time.NONE || time.minus() == Time.NONE) {
            long sign = time.isInstant() ? 1 : -1;
            boolean answer = question.test(sign * EPOCH);
            return answer == question.test(sign * (EPOCH + Zone.HORIZON)) ? answer : run.guess("the date");
        }
        Zone zone = zone(run);
        long least = -zone.most(time.minus(), time.plus());
        long most = zone.most(time.plus(), time.minus());
        boolean early = question.test(least);
        if (early == question.test(most)) {
            run.listener.comparesTimes(run, zone, zone);
            return early;
        }
        long lastEarly = least;
        long firstLate = most;
        while (firstLate - lastEarly > 1) {
            long middle = lastEarly + (firstLate - lastEarly) / 2;
            if (question.test(middle) == early) {
                lastEarly = middle;
            } else {
                firstLate = middle;
            }
        }
        long grain = time.whole() ? time.divisor() : 1;
        long below = lastEarly - Math.floorMod(lastEarly + time.offset(), grain);
        boolean onTicks = below >= least || below + grain <= most;
        return branch(run, time, onTicks ? below : lastEarly, onTicks ? below + grain : firstLate) == early;
    }

    /** Returns whether the difference is at most {@code below}. If not, it is at least {@code above}. */
    private boolean branch(Execution run, Time time, long below, long above) {
        Zone zone = zone(run);
        boolean canBeLow = below >= -zone.most(time.minus(), time.plus());
        boolean canBeHigh = above <= zone.most(time.plus(), time.minus());
        boolean low = canBeLow && (!canBeHigh || run.choose(2) == 0);
        boolean growsForEver = !zone.isBounded(time.plus(), time.minus());
        if (canBeLow && canBeHigh) {
            // Time cannot stand still for ever, so nothing may depend on finding that it has not yet passed.
            if (growsForEver == zone.isBounded(time.minus(), time.plus()) && low == growsForEver) {
                run.step().markOptional(false);
            } else if (growsForEver == zone.isBounded(time.minus(), time.plus())) {
                run.listener.said(run, "finds that the time has passed", List.of());
            }
            run.step().decidesByTime = true;
        }
        mark(low ? below : above);
        store(run, low ? zone.with(time.plus(), time.minus(), below) : zone.with(time.minus(), time.plus(), -above));
        run.listener.comparesTimes(run, zone, zone(run));
        return low;
    }

    private void mark(long distance) {
        if (landmarks.size() < MAX_LANDMARKS) {
            landmarks.add(distance);
            landmarks.add(-distance);
        }
    }

    private Zone zone(Execution run) {
        return (Zone) run.heap().get(Objects.requireNonNull(cell), HeapObject.FIRST);
    }

    /** Stores a zone with a new variable, and returns that. */
    private int add(Execution run, Zone larger) {
        if (larger.size() > Zone.MAX_VARIABLES) {
            throw new Unsupported("code that keeps over " + Zone.MAX_VARIABLES + " readings of the clock");
        }
        store(run, larger);
        return larger.size() - 1;
    }

    private void store(Execution run, Zone zone) {
        if (run.mode != Mode.SET_UP) {
            run.heap().set(Objects.requireNonNull(cell), HeapObject.FIRST, zone);
        }
    }
}
