package org.poolproof.explorer.search;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.poolproof.checks.result.Trace;
import org.poolproof.explorer.schedule.Recorder;
import org.poolproof.explorer.schedule.Schedule;
import org.poolproof.explorer.trace.Narrator;
import org.poolproof.explorer.trace.Narrator.Event;
import org.poolproof.explorer.trace.WaitWords;
import org.poolproof.explorer.vm.Effect;
import org.poolproof.explorer.vm.Execution;
import org.poolproof.explorer.vm.Failure;
import org.poolproof.explorer.vm.Inspector;
import org.poolproof.explorer.vm.Listener;
import org.poolproof.explorer.vm.Machine;
import org.poolproof.explorer.vm.Stepper;

/** Takes the moves of a counterexample again, through the interpreter, and carries names from state to state. */
final class Replay {
    private record Taken(Move move, String thread, List<Trace.Step> rows) {}

    private final Machine machine;
    private final Space space;
    private final Stepper stepper;
    private final Narrator narrator = new Narrator();
    private final List<Trace.Step> steps = new ArrayList<>();
    private final List<Effect> effects = new ArrayList<>();

    /** The way to the fault; and the way round, if that is a cycle. */
    private final List<List<Taken>> legs = new ArrayList<>();

    /** Tells of the state that the moves so far lead to, with their names. */
    final Inspector inspector;

    /** Whether the latest row only says that its thread went on. */
    private boolean idle;

    private int firstOfLeg;
    private final long roundingsBefore;
    private boolean dependsOnRounding;

    Replay(Space space, List<Move> moves) {
        machine = space.machine;
        this.space = space;
        stepper = new Stepper(machine);
        inspector = new Inspector(machine, narrator);
        space.bindings.labels = new HashMap<>();
        roundingsBefore = space.roundings();
        space.moveTo(0);
        add(moves);
    }

    /** Takes further moves, whose rows are kept apart from those before. */
    void add(List<Move> moves) {
        firstOfLeg = steps.size();
        legs.add(new ArrayList<>());
        moves.forEach(this::take);
    }

    List<Trace.Step> steps() {
        return steps;
    }

    /** The rows of the moves that were added last. */
    List<Trace.Step> latestLeg() {
        return steps.subList(firstOfLeg, steps.size());
    }

    /** Says that those rows can repeat for ever. */
    String repetition() {
        int first = firstOfLeg + 1;
        return (first == steps.size() ? "step " + first : "steps " + first + " to " + steps.size()) + Trace.REPEATS;
    }

    /** Whether a move went a way that only a rounded distance in time may allow. */
    boolean dependsOnRounding() {
        return dependsOnRounding;
    }

    List<Effect> effects() {
        return effects;
    }

    /** How the last move failed, with names in its sentence. */
    Failure failure() {
        return (Failure) Objects.requireNonNull(effects.get(effects.size() - 1).stop);
    }

    /** Takes all the moves once more, and a cycle several times, to learn where a debugger has to hold each thread. */
    Schedule schedule(Schedule.Driver driver) {
        Recorder recorder = new Recorder(machine, driver);
        space.bindings.labels = new HashMap<>();
        recorder.sharedLabels()
                .forEach((object, label) -> space.bindings.labels.put(space.firstNumbers[object], label));
        for (int round = 0; round < (legs.size() > 1 ? Recorder.ROUNDS + 1 : 1); round++) {
            for (Taken taken : legs.get(Math.min(round, 1))) {
                advance(taken.move(), recorder, recorder::sharedLabels);
                recorder.told(taken.thread(), taken.rows());
            }
            recorder.legEnds();
        }
        boolean fails = effects.stream().anyMatch(effect -> effect.stop != null);
        List<Effect> next = fails ? List.of() : space.allEffects();
        return recorder.schedule(next, fails ? new int[0] : inspector.view(space.bindings.forInspection()));
    }

    private void take(Move move) {
        Effect effect = advance(move, narrator, narrator::sharedLabels);
        effects.add(effect);
        List<Trace.Step> rows;
        if (machine.subject().isProgram()) {
            narrator.events().forEach(this::addEvent);
            rows = narrator.events().stream()
                    .filter(event -> !event.idle())
                    .map(this::rowOf)
                    .toList();
        } else {
            addStep(narrator.events());
            rows = List.of(steps.get(steps.size() - 1));
        }
        legs.get(legs.size() - 1).add(new Taken(move, narrator.thread(), rows));
    }

    /** {@code named} gives the names that {@code listener} has for the shared objects of the step, by binding. */
    private Effect advance(Move move, Listener listener, Supplier<Map<Integer, String>> named) {
        space.moveTo(move.state());
        int thread = 0;
        int ordinal = move.ordinal();
        for (; ordinal >= space.effectsOf(thread).length; thread++) {
            ordinal -= space.effectsOf(thread).length;
        }
        int[] choices = space.effectsOf(thread)[ordinal].choices;
        Bindings bindings = space.bindings.forStep(thread);
        Effect effect = stepper.narrate(space.current.threadShape[thread], bindings, choices, listener);
        dependsOnRounding |= effect.decidesByTime && space.roundings() > roundingsBefore;
        Map<Integer, String> labels = new HashMap<>(bindings.labels);
        int firstNew = space.current.objects;
        named.get()
                .forEach((binding, label) ->
                        labels.put(binding < 0 ? firstNew + ~binding : bindings.objectOf[binding], label));
        space.build(thread, effect);
        bindings.labels = new HashMap<>();
        labels.forEach((object, label) -> bindings.labels.put(space.packer.numberOf[object], label));
        bindings.labels.remove(Packer.UNREACHED);
        space.moveToNext();
        return effect;
    }

    /** A program has a row for each event, and none for a step inside a library that its caller would not notice. */
    private void addEvent(Event event) {
        boolean continues = steps.size() > firstOfLeg
                && steps.get(steps.size() - 1).thread().equals(narrator.thread());
        if (continues && event.idle()) {
            return;
        }
        if (continues && idle) {
            steps.remove(steps.size() - 1);
        }
        idle = event.idle();
        steps.add(rowOf(event));
    }

    private Trace.Step rowOf(Event event) {
        return Trace.Step.of(
                narrator.thread(), event.what(), event.method().isEmpty() ? null : event.method(), event.where());
    }

    /** A scenario has a row for each step, with the state after it. */
    private void addStep(List<Event> events) {
        Event main = events.stream().filter(Event::races).findFirst().orElse(events.get(0));
        List<String> status = inspector.status(space.bindings.forInspection());
        boolean shown = !status.isEmpty();
        steps.add(new Trace.Step(
                narrator.thread(),
                events.stream().map(Event::what).collect(Collectors.joining(", ")),
                main.where(),
                shown ? (Integer) (int) Long.parseLong(status.get(0)) : null,
                shown ? status.get(1) : null,
                shown ? Integer.valueOf(status.get(2)) : null,
                inspector.queue(space.bindings.forInspection()),
                main.method().isEmpty() ? null : main.method()));
    }

    /** Who waits for what in the state that was reached, a clause for each thread but those in {@code moving}. */
    List<String> waits(Set<String> moving) {
        WaitWords words = narrator.waitWords();
        Map<String, String> holders = new HashMap<>();
        Map<String, String> wanted = new HashMap<>();
        Map<String, String> clauses = new TreeMap<>();
        for (int thread = 0; thread < space.current.threads; thread++) {
            Execution run = stepper.standing(space.current.threadShape[thread], space.bindings.forStep(thread));
            String name = words.threadOf(run);
            words.held(run).forEach(lock -> holders.put(lock, name));
            if (!moving.contains(name)) {
                clauses.put(name, name + " waits " + words.waiting(run));
                wanted.put(name, words.wanted(run));
            }
            run.heap()
                    .labels()
                    .forEach((binding, label) -> space.bindings.labels.put(space.bindings.objectOf[binding], label));
        }
        clauses.replaceAll((name, clause) ->
                holders.containsKey(wanted.get(name)) ? clause + ", held by " + holders.get(wanted.get(name)) : clause);
        return List.copyOf(clauses.values());
    }
}
