package org.poolproof.checker.explore.vm;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.poolproof.checker.explore.code.GuestClass;
import org.poolproof.checker.explore.code.GuestField;
import org.poolproof.checker.explore.vm.HeapObject.Place;

/**
 * The objects that the set-up and static initialisers made, with the values that they had then.
 *
 * <p>Those that the anchors lead to along unchanging fields are pinned. A pinned object that changes is a root of every
 * state, and the others are in no state at all. The rest start as shared objects, and can become garbage.
 */
final class BaseHeap {
    /** The word of a new pool: RUNNING, with count 0. */
    private static final Integer NEW_WORD = 0xE0000000;

    record Cell(HeapObject object, int slot) {}

    private final Assumptions assumptions;
    private final List<HeapObject> objects = new ArrayList<>();
    private final List<HeapObject> anchors = new ArrayList<>();
    private final List<Cell> wordCandidates = new ArrayList<>();
    final List<HeapObject> roots = new ArrayList<>();
    final List<HeapObject> loose = new ArrayList<>();

    /** How many objects there were when the static initialiser now running during a search began; else 0. */
    int sealedBelow;

    /** Whether that initialiser has touched what the search's states hold. */
    boolean disturbed;

    BaseHeap(Assumptions assumptions) {
        this.assumptions = assumptions;
    }

    HeapObject create() {
        HeapObject object = new HeapObject(Place.PINNED, objects.size());
        objects.add(object);
        return object;
    }

    int size() {
        return objects.size();
    }

    List<HeapObject> instancesOf(GuestClass type) {
        return objects.stream()
                .filter(object -> !object.holdsStatics && object.loadedType().isSubtypeOf(type))
                .toList();
    }

    int slotsReserved() {
        return wordCandidates.stream()
                .mapToInt(cell -> (Integer) cell.object().loadedSlots()[cell.slot()] & ~NEW_WORD)
                .sum();
    }

    void anchor(HeapObject object) {
        anchors.add(object);
    }

    void noteRead(HeapObject object) {
        disturbed |= sealedBelow > 0 && object.root >= 0;
    }

    void noteWrite(HeapObject object, int slot) {
        disturbed |= object.place != Place.PINNED || object.number < sealedBelow;
        if (NEW_WORD.equals(object.loadedSlots()[slot]) && !wordCandidates.contains(new Cell(object, slot))) {
            GuestField field = assumptions.of(object, slot).field;
            if (field != null && !field.isFinal()) {
                wordCandidates.add(new Cell(object, slot));
            }
        }
    }

    /** Whether the set-up gave some field the word of a new pool, and that field is still watched. */
    boolean hasWord() {
        return word() != null;
    }

    /** The ctl word to show. Of several, as a facade over a pool has, it is one that changes. */
    @Nullable
    Cell word() {
        Cell shown = null;
        for (Cell cell : wordCandidates) {
            if (cell.object().place == Place.PINNED
                    && (shown == null || assumptions.of(cell.object(), cell.slot()).written)) {
                shown = cell;
            }
        }
        return shown;
    }

    /** Decides afresh, under the present assumptions, where each object belongs. */
    void arrange(List<GuestThread> threads) {
        for (HeapObject object : objects) {
            object.place = Place.SHARED;
            object.root = -1;
            object.number = Integer.MAX_VALUE;
        }
        pin();
        roots.clear();
        for (int age = 0; age < objects.size(); age++) {
            HeapObject object = objects.get(age);
            if (object.place == Place.PINNED) {
                object.number = age;
                if (changes(object)) {
                    object.root = roots.size();
                    roots.add(object);
                }
            }
        }
        loose.clear();
        roots.forEach(this::loosenTargets);
        threads.forEach(thread -> loosen(thread.self));
        for (int next = 0; next < loose.size(); next++) {
            loosenTargets(loose.get(next));
        }
    }

    private void pin() {
        Deque<HeapObject> pending = new ArrayDeque<>(anchors);
        anchors.forEach(anchor -> anchor.place = Place.PINNED);
        while (!pending.isEmpty()) {
            HeapObject object = pending.removeFirst();
            Object[] slots = object.loadedSlots();
            for (int slot = HeapObject.FIRST; slot < slots.length; slot++) {
                if (slots[slot] instanceof HeapObject target && target.place != Place.PINNED) {
                    Location location = assumptions.of(object, slot);
                    if (!location.varies()) {
                        target.place = Place.PINNED;
                        target.label = Narrator.nameThrough(object, location, target);
                        pending.add(target);
                    }
                }
            }
        }
        for (Cell cell : wordCandidates) {
            if (cell.object().place == Place.PINNED) {
                Location location = assumptions.of(cell.object(), cell.slot());
                location.watched = true;
                location.needed = true;
                location.protection = Location.Protection.NONE;
            }
        }
    }

    private boolean changes(HeapObject object) {
        for (Location location : assumptions.allOf(object)) {
            if (location.varies()) {
                return true;
            }
        }
        return false;
    }

    private void loosenTargets(HeapObject object) {
        for (Object value : object.loadedSlots()) {
            loosen(value);
        }
    }

    private void loosen(Object value) {
        if (value instanceof HeapObject object && object.number == Integer.MAX_VALUE) {
            object.number = ~loose.size();
            object.label = null;
            loose.add(object);
        }
    }
}
