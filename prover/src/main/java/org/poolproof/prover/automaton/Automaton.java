package org.poolproof.prover.automaton;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.poolproof.prover.automaton.AbstractValue.Constant;
import org.poolproof.prover.automaton.AbstractValue.Token;
import org.poolproof.prover.automaton.Event.Kind;
import org.poolproof.prover.automaton.Successors.Successor;
import org.poolproof.prover.bytecode.Codebase;
import org.poolproof.prover.bytecode.MethodBody;
import org.poolproof.prover.bytecode.MethodBody.Site;
import org.poolproof.prover.obligation.Inconclusive;

/** The states of one activation of core, numbered, with the events that lead from each to the next. */
@SuppressWarnings("EnumOrdinal") // An event carries a constant as its ordinal.
public final class Automaton {
    /** The node of a thread that is outside core. Its edges are the calls into core. */
    public static final int OUTSIDE = 0;

    /** In the place of a node, where there is none. */
    public static final int NONE = -1;

    private static final int MAX_NODES = 250_000;
    private static final int MAX_SILENT_STEPS = 300;

    private static final Map<String, Event.Entry> PROMISES = Map.of(
            "shutdown", Event.Entry.SHUTDOWN,
            "shutdownNow", Event.Entry.SHUTDOWN_NOW,
            "awaitTermination", Event.Entry.AWAIT_TERMINATION);

    /** An event, the node after it, and the node in which it starts another thread. */
    public record Edge(Event event, int next, int started) {}

    /**
     * What a node says of its thread.
     *
     * @param waits whether it is inside {@code Host.take} or {@code Host.poll}
     * @param isMember whether its thread is that of a registered worker
     * @param isChosen whether that is the chosen worker
     * @param hasMember whether it owns a registered worker, on whichever thread
     * @param hasChosen whether it owns the chosen worker
     */
    public record Node(boolean waits, boolean isMember, boolean isChosen, boolean hasMember, boolean hasChosen) {}

    private final CoreShape shape;
    private final InstructionSteps steps;
    private final Map<List<Object>, Integer> numbers = new HashMap<>();
    private final List<LocalState> states = new ArrayList<>();
    private final List<Node> nodes = new ArrayList<>();
    private final List<@Nullable List<Edge>> edges = new ArrayList<>();

    /**
     * Reads the ways into core. What lies behind them is read when it is asked for.
     *
     * @param growsFirst whether to follow only the pools that grow first, and those more closely
     */
    public Automaton(Codebase program, boolean growsFirst) {
        shape = new CoreShape(program, growsFirst);
        steps = new InstructionSteps(shape);

        states.add(new LocalState());
        nodes.add(new Node(false, false, false, false, false));
        edges.add(null);
        if (shape.growth != null) {
            shape.entries.stream()
                    .filter(code -> code.isInitializer() && code.owner.name.equals(CoreShape.PROTOCOL))
                    .forEach(this::callsOf);
            for (int node = OUTSIDE + 1; node < size(); node++) {
                edges(node);
            }
            shape.growth.endConstruction();
        }
        List<Edge> calls = new ArrayList<>();
        shape.entries.forEach(entry -> calls.addAll(callsOf(entry)));
        edges.set(OUTSIDE, calls);
    }

    public int size() {
        return nodes.size();
    }

    public Node node(int number) {
        return nodes.get(number);
    }

    /** The source positions of a node's frames. */
    public String where(int number) {
        return states.get(number).frames.stream()
                .map(frame -> new Site(frame.code, frame.index).where())
                .collect(Collectors.joining(" > "));
    }

    public List<Edge> edges(int number) {
        List<Edge> known = edges.get(number);
        if (known == null) {
            known = edgesFrom(states.get(number));
            edges.set(number, known);
        }
        return known;
    }

    private List<Edge> callsOf(MethodBody code) {
        boolean ofProtocol = code.owner.name.equals(CoreShape.PROTOCOL);
        Event.Entry entry = code.method.desc.contains(CoreShape.RUNNABLE)
                ? Event.Entry.SUBMIT
                : ofProtocol ? PROMISES.getOrDefault(code.method.name, Event.Entry.PLAIN) : Event.Entry.PLAIN;
        Site start = new Site(code, Math.min(1, code.method.instructions.size() - 1));
        List<Edge> calls = new ArrayList<>();
        for (int which = Event.OTHER; which <= (entry == Event.Entry.SUBMIT ? Event.CHOSEN : Event.OTHER); which++) {
            List<AbstractValue> arguments = new ArrayList<>(
                    code.is(Opcodes.ACC_STATIC) ? List.of() : List.of(shape.any(Type.getObjectType(code.owner.name))));
            for (Type type : code.parameters()) {
                if (type.getDescriptor().equals(CoreShape.RUNNABLE)) {
                    arguments.add(which == Event.CHOSEN ? Token.CHOSEN_TASK : Token.TASK);
                } else if (shape.growth != null
                        && code.isInitializer()
                        && type.getInternalName().equals(GrowthSteps.GROW_FIRST.type())) {
                    arguments.add(GrowthSteps.GROW_FIRST);
                } else {
                    // Only a worker may give a later state, and that is a call of its own.
                    boolean isLatest = entry == Event.Entry.SUBMIT
                            && type.getInternalName().equals(CoreShape.RUN_STATE);
                    arguments.add(isLatest ? new Constant(CoreShape.RUN_STATE, "RUNNING") : shape.any(type));
                }
            }
            LocalState state = new LocalState().enter(code, arguments);
            state.entry = entry;
            int first = number(state);
            String text = code.name() + " is called" + (which == Event.CHOSEN ? " with the chosen task" : "");
            calls.add(new Edge(new Event(Kind.BEGIN, entry.ordinal(), which, text, start.where()), first, NONE));
            if (ofProtocol && code.method.name.equals("afterRemoval")) {
                String removal = "removes a task, and calls " + code.name();
                for (int removed : List.of(Event.OTHER, Event.CHOSEN)) {
                    calls.add(new Edge(new Event(Kind.REMOVE, removed, 0, removal, start.where()), first, NONE));
                }
            }
        }
        return calls;
    }

    /** Follows each way through the steps that no other thread can tell, up to its first event. */
    private List<Edge> edgesFrom(LocalState from) {
        Set<Edge> found = new LinkedHashSet<>();
        Set<List<Object>> seen = new HashSet<>();
        Set<List<Object>> forks = new HashSet<>();
        Deque<LocalState> open = new ArrayDeque<>(List.of(from.copy()));
        while (!open.isEmpty()) {
            LocalState state = open.pop();
            if (state.top().code.isLoopHead(state.top().index)
                    && !seen.add(state.copy().normalize())) {
                continue;
            }
            List<Successor> ways = steps.step(state);
            for (Successor way : ways) {
                Event event = way.event();
                if (event != null) {
                    found.add(new Edge(event, number(way.next()), number(way.started())));
                } else {
                    LocalState next = Objects.requireNonNull(way.next());
                    if (ways.size() == 1 || forks.add(next.copy().normalize())) {
                        open.push(next);
                    }
                }
            }
        }
        return List.copyOf(found);
    }

    private int number(@Nullable LocalState given) {
        if (given == null) {
            return NONE;
        }
        LocalState state = settle(given);
        return numbers.computeIfAbsent(state.normalize(), unused -> {
            if (states.size() == MAX_NODES) {
                throw new Inconclusive("one thread of core has more than " + MAX_NODES + " states");
            }
            states.add(state);
            edges.add(null);
            boolean waits = state.top().stage == HostSteps.WAITING;
            int self = state.self();
            nodes.add(new Node(waits, self >= 0, self == Event.CHOSEN, state.ownsRegistered(), state.ownsChosen()));
            return states.size() - 1;
        });
    }

    /** Runs on while there is one way and no event, so that states which will soon be the same are one node. */
    private LocalState settle(LocalState from) {
        LocalState state = from;
        for (int taken = 0; taken < MAX_SILENT_STEPS; taken++) {
            if (steps.isMove(state)) {
                steps.step(state);
                continue;
            }
            List<Successor> ways = steps.step(state.copy());
            if (ways.size() != 1 || ways.get(0).event() != null) {
                break;
            }
            state = Objects.requireNonNull(ways.get(0).next());
        }
        return state;
    }
}
