package org.poolproof.prover.symbolic;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.analysis.Frame;
import org.poolproof.prover.bytecode.MethodBody.Site;
import org.poolproof.prover.symbolic.SymbolicPath.Access;
import org.poolproof.prover.symbolic.SymbolicPath.Ending;
import org.poolproof.prover.symbolic.SymbolicPath.Mark;

/**
 * Closes the loops of one call by subsumption. If a loop comes round to an instance of a state that it has been in, then
 * all that can follow could also follow the first time, and has a path of its own. Around a word, a loop that does not
 * close is widened: what changes from turn to turn may be anything.
 */
final class LoopClosure {
    private static final int MAX_TURNS = 70;
    private static final int EXACT_TURNS = 3;
    private static final int WIDENED_TURNS = 8;

    /** A state at a loop's head. Its {@code variables} are those of its {@code shape}, in order. */
    private record Visit(
            List<Object> shape,
            List<String> variables,
            Set<Formula> conditions,
            int accesses,
            int fixedUnknowns,
            Frame<SymbolicValue> frame) {}

    private static final class Loop {
        final List<Visit> visits = new ArrayList<>();
        final BitSet changedSlots = new BitSet();
        int widenings;
    }

    private final SymbolicMachine machine;
    private final int accessesAtEntry;
    private final int unknownsAtEntry;
    private final Map<Integer, Loop> loops = new HashMap<>();

    /** The objects that the caller can reach too, so that their identity and their contents outlast this call. */
    private final Set<Instance> outer = new LinkedHashSet<>();

    LoopClosure(SymbolicMachine machine, List<SymbolicValue> arguments) {
        this.machine = machine;
        accessesAtEntry = machine.accesses().size();
        unknownsAtEntry = machine.unknowns;
        arguments.forEach(this::addOuter);
    }

    private void addOuter(SymbolicValue value) {
        if (value instanceof Instance object && outer.add(object)) {
            object.contents().forEach(this::addOuter);
        }
    }

    void visit(Site site, Frame<SymbolicValue> frame) {
        Loop loop = loops.computeIfAbsent(site.index(), unused -> new Loop());
        Visit now = unlessCovered(site, frame, loop);
        if (machine.word != null && !loop.visits.isEmpty() && isDueToWiden(loop, now)) {
            widen(site, frame, loop);
            now = unlessCovered(site, frame, loop);
        }
        loop.visits.add(now);
        if (loop.widenings == 0 ? loop.visits.size() > MAX_TURNS : loop.widenings > WIDENED_TURNS) {
            throw AbruptEnd.unfollowed("a loop that neither ends nor returns to an earlier state", site);
        }
    }

    private Visit unlessCovered(Site site, Frame<SymbolicValue> frame, Loop loop) {
        List<Access> accesses = machine.accesses();
        Visit now = new Visit(
                new ArrayList<>(),
                new ArrayList<>(),
                machine.branches.conditions(),
                accesses.size(),
                Math.max(unknownsAtEntry, machine.heap.fixedUnknowns),
                new Frame<>(frame));
        List<Instance> met = new ArrayList<>();
        now.shape.add(accesses.stream().anyMatch(Access::writes));
        now.shape.add(machine.marks.contains(Mark.CALLS_BACK));
        Stream.ofNullable(machine.word == null ? null : machine.word.unshared).forEach(own -> describe(own, now, met));
        outer.forEach(object -> describe(object, now, met));
        liveSlots(site, frame).forEach(slot -> describe(frame.getLocal(slot), now, met));
        IntStream.range(0, frame.getStackSize()).forEach(height -> describe(frame.getStack(height), now, met));
        if (loop.visits.stream().noneMatch(earlier -> covers(earlier, now))) {
            return now;
        }
        throw new AbruptEnd(Ending.RETRIES, "the loop at " + site.where() + " may never end");
    }

    private static IntStream liveSlots(Site site, Frame<SymbolicValue> frame) {
        return IntStream.range(0, frame.getLocals()).filter(slot -> site.code().isLive(site.index(), slot));
    }

    private void describe(SymbolicValue value, Visit visit, List<Instance> met) {
        if (value instanceof Term term) {
            visit.shape.add(Term.VARIABLE.matcher(term.smt()).replaceAll("$1"));
            Term.VARIABLE.matcher(term.smt()).results().forEach(name -> visit.variables.add(name.group()));
        } else if (value instanceof Instance object && met.contains(object)) {
            visit.shape.add(met.indexOf(object));
        } else if (value instanceof Instance object) {
            met.add(object);
            boolean isNew = !(object.escaped || outer.contains(object) || machine.heap.isFixed(object));
            visit.shape.add(isNew ? object.type : object);
            visit.shape.add(Arrays.asList(
                    object.escaped, object.lambda, object.elements.size(), List.copyOf(object.fields.keySet())));
            object.contents().forEach(held -> describe(held, visit, met));
        }
    }

    /** Whether some renaming of what this call has read turns all that was known then into what is known now. */
    private boolean covers(Visit then, Visit now) {
        if (!then.shape.equals(now.shape)) {
            return false;
        }
        Map<String, String> renaming = new HashMap<>();
        int firstMoved = then.accesses;
        int shift = 0;
        for (int at = 0; at < then.variables.size(); at++) {
            String from = then.variables.get(at);
            String to = now.variables.get(at);
            boolean isWord = from.contains("word");
            boolean mayMove = isWord
                    ? numberOf(from) >= accessesAtEntry
                    : from.contains("any") && numberOf(from) >= then.fixedUnknowns;
            if (!to.equals(renaming.computeIfAbsent(from, unused -> mayMove ? to : from))) {
                return false;
            }
            if (isWord && !from.equals(to) && numberOf(from) < firstMoved) {
                firstMoved = numberOf(from);
                shift = numberOf(to) - firstMoved;
            }
        }
        // A rule of the spec ties each reading to those after it, so they all move together, read again or not.
        List<Access> accesses = machine.accesses();
        for (int position = firstMoved; position < then.accesses; position++) {
            if (shift < 0
                    || position + shift >= now.accesses
                    || !kindOf(position).equals(kindOf(position + shift))) {
                return false;
            }
            String to = accesses.get(position + shift).seen().smt();
            if (!to.equals(
                    renaming.computeIfAbsent(accesses.get(position).seen().smt(), unused -> to))) {
                return false;
            }
        }
        // The same rule ties them to what has been written.
        for (int position = accessesAtEntry; position < then.accesses; position++) {
            Access moved = accesses.get(position < firstMoved ? position : position + shift);
            if (accesses.get(position).writes()
                    && !rename(accesses.get(position).after().smt(), renaming)
                            .equals(moved.after().smt())) {
                return false;
            }
        }
        return then.conditions.stream()
                .allMatch(known -> now.conditions.contains(new Formula(rename(known.smt(), renaming))));
    }

    private static String rename(String smt, Map<String, String> renaming) {
        return Term.VARIABLE.matcher(smt).replaceAll(name -> renaming.getOrDefault(name.group(), name.group()));
    }

    private static int numberOf(String variable) {
        return Integer.parseInt(variable.replaceAll("\\D", ""));
    }

    /** What decides which rules and premises are known of a reading. */
    private List<Object> kindOf(int position) {
        List<Access> accesses = machine.accesses();
        return List.of(
                accesses.get(position).sight(),
                accesses.subList(0, position).stream().anyMatch(Access::writes));
    }

    private boolean isDueToWiden(Loop loop, Visit now) {
        Visit first = loop.visits.get(0);
        int turns = loop.visits.size();
        int accesses = now.accesses - first.accesses;
        return machine.widensAtOnce
                ? accesses > 0 || now.conditions.size() > first.conditions.size()
                : turns >= (accesses >= EXACT_TURNS ? EXACT_TURNS : MAX_TURNS);
    }

    /** First forgets counters and back-offs. If that does not close the loop, readings and objects follow. */
    private void widen(Site site, Frame<SymbolicValue> frame, Loop loop) {
        Frame<SymbolicValue> last = loop.visits.get(loop.visits.size() - 1).frame;
        boolean all = ++loop.widenings > 2;
        for (int slot : liveSlots(site, frame).toArray()) {
            SymbolicValue value = frame.getLocal(slot);
            boolean isCounter = value instanceof Term term && !term.smt().contains("word");
            if (loop.changedSlots.get(slot) || (!value.equals(last.getLocal(slot)) && (all || isCounter))) {
                loop.changedSlots.set(slot);
                machine.heap.escape(site, value);
                Type type = value instanceof Instance
                        ? Type.getType(Object.class)
                        : value.getSize() == 2 ? Type.LONG_TYPE : Type.INT_TYPE;
                frame.setLocal(slot, machine.unknown(site, "what a loop changes", type));
            }
        }
    }
}
