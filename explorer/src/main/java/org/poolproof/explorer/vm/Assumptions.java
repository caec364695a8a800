package org.poolproof.explorer.vm;

import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.poolproof.explorer.code.GuestClass;
import org.poolproof.explorer.code.GuestField;
import org.poolproof.explorer.code.GuestMethod;

/** The {@link Location} of every slot. They outlive restarts. */
final class Assumptions {
    private final IdentityHashMap<GuestClass, Location[]> ofShared = new IdentityHashMap<>();
    final Reductions reductions;

    /** The bookkeeping methods that write what a view reads. Each call of one is a step of its own. */
    final Set<GuestMethod> observedGhosts = new HashSet<>();

    /** Whether taking and releasing a lock may join the steps in between. */
    boolean mergesLocks;

    /** Under the weak model: the classes of which a thread has got an instance through a data race. */
    final Set<GuestClass> exposed = new HashSet<>();

    /** Under the weak model: whether some location is {@link Location#readEarly}, and whether some fence acquires. */
    boolean readsEarly;

    boolean acquiresByFence;

    Assumptions(Reductions reductions) {
        this.reductions = reductions;
        mergesLocks = reductions.mergeSteps();
    }

    /** The location of a slot of {@code object}, whose type has been loaded. The elements of an array share one. */
    Location of(HeapObject object, int slot) {
        Location[] all = object.place == HeapObject.Place.PINNED ? object.locations : ofShared.get(object.loadedType());
        if (all == null) {
            all = create(object);
            if (object.place == HeapObject.Place.PINNED) {
                object.locations = all;
            } else {
                ofShared.put(object.loadedType(), all);
            }
        }
        return all[Math.min(slot, all.length - 1)];
    }

    /** Finding that out would only cost restarts. */
    private static boolean isSureToDecide(GuestField field) {
        return field.owner().name().startsWith("java/util/concurrent/locks/AbstractQueued")
                || field.name().equals("priority")
                || field.name().equals("$status");
    }

    private Location[] create(HeapObject object) {
        GuestClass type = object.loadedType();
        List<GuestField> fields = object.holdsStatics ? type.staticFields() : type.instanceFields();
        Location[] all = new Location[HeapObject.FIRST + (type.isArray() ? 1 : fields.size())];
        all[HeapObject.LOCK] = new Location(null, 'Z', true);
        all[HeapObject.OWNER] = new Location(null, 'L', true);
        all[HeapObject.HASH] = new Location(null, 'I', true);
        all[HeapObject.WAITERS] = new Location(null, 'L', true);
        boolean keep = !reductions.ignoreStatistics();
        if (type.isArray()) {
            all[HeapObject.FIRST] = new Location(null, type.name().charAt(1), keep);
        }
        for (GuestField field : fields) {
            boolean books = field.owner().origin() == GuestClass.Origin.SCENARIO;
            all[HeapObject.slotOf(field)] =
                    new Location(field, field.descriptor().charAt(0), keep || books || isSureToDecide(field));
        }
        return all;
    }
}
