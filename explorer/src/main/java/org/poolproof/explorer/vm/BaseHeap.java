package org.poolproof.explorer.vm;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.poolproof.explorer.code.GuestClass;
import org.poolproof.explorer.vm.HeapObject.Place;

/**
 * The objects that the set-up and static initialisers made, with the values that they had then.
 *
 * <p>Those that the anchors lead to along unchanging fields are pinned. A pinned object that changes is a root of every
 * state, and the others are in no state at all. The rest start as shared objects, and can become garbage.
 */
final class BaseHeap {
    /** If more would start as shared objects, all are pinned, so that a large structure is not copied into each state. */
    private static final int MAX_LOOSE = 60;

    private static final int UNREACHED = Integer.MAX_VALUE;

    private final List<HeapObject> objects = new ArrayList<>();
    private final List<HeapObject> anchors = new ArrayList<>();
    final List<HeapObject> roots = new ArrayList<>();
    final List<HeapObject> loose = new ArrayList<>();

    HeapObject create(boolean ofTheJdk) {
        HeapObject object = new HeapObject(Place.PINNED, objects.size());
        object.ofTheJdk = ofTheJdk;
        objects.add(object);
        if (ofTheJdk) {
            anchors.add(object);
        }
        return object;
    }

    int size() {
        return objects.size();
    }

    List<HeapObject> instancesOf(GuestClass type) {
        return objects.stream()
                .filter(object -> !object.ofTheJdk
                        && !object.holdsStatics
                        && object.loadedType().isSubtypeOf(type))
                .toList();
    }

    void anchor(Object value) {
        if (value instanceof HeapObject object) {
            anchors.add(object);
        }
    }

    /** Decides afresh, under the present assumptions, where each object belongs. */
    void arrange(List<GuestThread> threads) {
        for (HeapObject object : objects) {
            object.place = Place.SHARED;
            object.root = -1;
            object.number = UNREACHED;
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
        if (loose.size() > MAX_LOOSE) {
            anchors.addAll(loose);
            arrange(threads);
        }
    }

    private void pin() {
        Deque<HeapObject> pending = new ArrayDeque<>(anchors);
        anchors.forEach(anchor -> anchor.place = Place.PINNED);
        while (!pending.isEmpty()) {
            HeapObject object = pending.removeFirst();
            Object[] slots = object.loadedSlots();
            Location[] locations = object.locations;
            for (int slot = HeapObject.WAITERS; slot < slots.length; slot++) {
                if (slots[slot] instanceof HeapObject target
                        && target.place != Place.PINNED
                        && (locations == null || !locations[Math.min(slot, locations.length - 1)].varies())) {
                    target.place = Place.PINNED;
                    pending.add(target);
                }
            }
        }
    }

    private static boolean changes(HeapObject object) {
        for (int i = 0; object.locations != null && i < object.locations.length; i++) {
            if (object.locations[i].varies()) {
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
        if (value instanceof HeapObject object && object.number == UNREACHED) {
            object.number = ~loose.size();
            loose.add(object);
        }
    }
}
