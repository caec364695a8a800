package org.poolproof.prover.symbolic;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.Frame;
import org.poolproof.prover.bytecode.MethodBody;
import org.poolproof.prover.bytecode.MethodBody.Site;
import org.poolproof.prover.symbolic.Route.Access;
import org.poolproof.prover.symbolic.Route.Ending;
import org.poolproof.prover.symbolic.Route.Mark;

/**
 * Closes the loops of one call by induction. If a loop comes round to an instance of a state that it has been in, then
 * all that can follow could also follow the first time, and has a route of its own.
 */
final class LoopClosure {
    private static final int MAX_TURNS = 70;
    private static final int MAX_ACCESSES = 12;

    /** From this turn on, a loop around the word forgets all that it counts. */
    private static final int COUNTED_TURNS = 4;

    private final SymbolicMachine machine;
    private final int accessesAtEntry;
    private final int unknownsAtEntry;

    /** For each loop, the states that it has been in. */
    private final Map<Integer, Set<List<Object>>> visits = new HashMap<>();

    private final Map<Integer, Frame<Datum>> lastTurns = new HashMap<>();

    LoopClosure(SymbolicMachine machine) {
        this.machine = machine;
        accessesAtEntry = machine.accesses().size();
        unknownsAtEntry = machine.unknowns.size();
    }

    void visit(Site site, Frame<Datum> frame) {
        Set<List<Object>> earlier = visits.computeIfAbsent(site.index(), unused -> new HashSet<>());
        List<Access> accesses = machine.accesses();
        forgetCounters(site, frame);
        if (earlier.size() >= COUNTED_TURNS && accesses.size() - accessesAtEntry >= COUNTED_TURNS) {
            forgetWhatChanged(site, frame);
        }
        lastTurns.put(site.index(), new Frame<>(frame));
        long writes =
                accesses.stream().filter(access -> access.written() != null).count();

        // What this call has read, with what is known of it beyond the path's condition: whether it is fresh, and
        // whether the caller's premise still held.
        Map<String, String> readings = new LinkedHashMap<>();
        boolean written = false;
        for (int position = 0; position < accesses.size() && machine.heap.changes() == 0; position++) {
            Access access = accesses.get(position);
            if (position >= accessesAtEntry) {
                readings.put(access.seen().smt(), access.mayBeStale() ? "stale" : written ? "late" : "fresh");
            }
            written |= access.written() != null;
        }
        if (machine.heap.changes() == 0) {
            machine.unknowns.stream().skip(unknownsAtEntry).forEach(term -> readings.put(term.smt(), "open"));
        }
        List<Object> general = state(site, frame, readings, writes);
        Term.VARIABLE
                .matcher(machine.trail.condition().smt())
                .results()
                .map(MatchResult::group)
                .forEach(readings::remove);
        List<Object> exact = state(site, frame, readings, writes);

        if (earlier.contains(exact) || earlier.contains(general)) {
            if (accesses.stream().skip(accessesAtEntry).anyMatch(access -> access.written() != null)) {
                machine.marks.add(Mark.LOOPS_OVER_A_WRITE);
            }
            throw new Stop(Ending.RETRIES, "the loop at " + site.where() + " may never end");
        }
        earlier.add(exact);
        if (earlier.size() > MAX_TURNS || (earlier.size() > 1 && accesses.size() > MAX_ACCESSES)) {
            throw Stop.unfollowed("a loop that neither ends nor returns to an earlier state", site);
        }
    }

    /** Such as a back-off, which grows on each turn and has nothing to do with the word. */
    private void forgetWhatChanged(Site site, Frame<Datum> frame) {
        Frame<Datum> last = lastTurns.getOrDefault(site.index(), frame);
        for (int slot = 0; slot < frame.getLocals(); slot++) {
            if (frame.getLocal(slot) instanceof Term term
                    && !term.equals(last.getLocal(slot))
                    && !term.smt().contains("word")) {
                frame.setLocal(
                        slot, machine.unknown(site, "a counter", term.getSize() == 2 ? Type.LONG_TYPE : Type.INT_TYPE));
            }
        }
    }

    private void forgetCounters(Site site, Frame<Datum> frame) {
        MethodBody code = site.code();
        if (machine.word == null || !machine.word.field.writers().contains(code)) {
            return;
        }
        for (AbstractInsnNode instruction : code.method.instructions) {
            if (instruction instanceof IincInsnNode count
                    && code.isLive(site.index(), count.var)
                    && isOnlyCompared(code, count.var)) {
                frame.setLocal(count.var, machine.unknown(site, "a counter", Type.INT_TYPE));
            }
        }
    }

    /** Whether a local is a count of turns, as of spins: it starts from a constant, and a jump follows each load. */
    private static boolean isOnlyCompared(MethodBody code, int slot) {
        boolean starts = false;
        for (Site site : code.sites()) {
            if (site.instruction() instanceof VarInsnNode local && local.var == slot) {
                int before = site.index() == 0
                        ? Opcodes.NOP
                        : code.at(site.index() - 1).getOpcode();
                boolean fits = local.getOpcode() == Opcodes.ISTORE
                        ? before >= Opcodes.ICONST_M1 && before <= Opcodes.SIPUSH
                        : code.sites().stream()
                                .skip(site.index())
                                .limit(5)
                                .anyMatch(next -> next.instruction() instanceof JumpInsnNode);
                if (!fits) {
                    return false;
                }
                starts |= local.getOpcode() == Opcodes.ISTORE;
            }
        }
        return starts;
    }

    /** All that the rest of this call depends on, with {@code readings} numbered in the order in which they were made. */
    private List<Object> state(Site site, Frame<Datum> frame, Map<String, String> readings, long writes) {
        List<Datum> values = new ArrayList<>();
        for (int slot = 0; slot < frame.getLocals(); slot++) {
            if (site.code().isLive(site.index(), slot)) {
                values.add(frame.getLocal(slot));
            }
        }
        for (int height = 0; height < frame.getStackSize(); height++) {
            values.add(frame.getStack(height));
        }
        List<String> used = new ArrayList<>(readings.keySet());
        used.retainAll(values.stream()
                .flatMap(value -> value instanceof Term term
                        ? Term.VARIABLE.matcher(term.smt()).results()
                        : Stream.empty())
                .map(MatchResult::group)
                .toList());
        // An object may hold a reading too, and then the two are not free of each other.
        values.forEach(value ->
                used.removeIf(name -> value instanceof Instance object && mentions(object, name, new HashSet<>())));
        List<Object> state = new ArrayList<>(List.of(writes > 0, machine.heap.changes()));
        if (machine.word != null) {
            state.add(String.valueOf(machine.word.unshared));
        }
        for (Datum value : values) {
            if (value instanceof Term term) {
                state.add(Term.VARIABLE
                        .matcher(term.smt())
                        .replaceAll(name -> used.contains(name.group())
                                ? readings.get(name.group()) + "_" + used.indexOf(name.group()) + "_"
                                        + Term.variable(name.group()).bits()
                                : name.group()));
            } else {
                state.add(((Instance) value).isUnknown() ? "unknown" : value);
            }
        }
        return state;
    }

    private static boolean mentions(Instance object, String name, Set<Instance> seen) {
        return seen.add(object)
                && Stream.concat(object.elements.stream(), object.fields.values().stream())
                        .anyMatch(held -> held instanceof Term term
                                ? term.smt().contains(name)
                                : mentions((Instance) held, name, seen));
    }
}
