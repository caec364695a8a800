package org.poolproof.checker.explore.vm;

import java.util.IdentityHashMap;
import java.util.List;
import org.poolproof.checker.explore.code.GuestClass;
import org.poolproof.checker.explore.code.GuestField;

/** The {@link Location} of every slot. They outlive restarts. */
final class Assumptions {
    private final IdentityHashMap<Object, Location[]> locations = new IdentityHashMap<>();
    final Reductions reductions;

    /** Whether bookkeeping is a step of its own, as it must be for a conjecture to see every state of the books. */
    final boolean ghostsAreSteps;

    /** Whether taking and releasing a lock may join the steps in between. */
    boolean mergesLocks;

    Assumptions(Reductions reductions, boolean observed) {
        this.reductions = reductions;
        ghostsAreSteps = observed || !reductions.mergeSteps();
        mergesLocks = reductions.mergeSteps();
    }

    /** The location of a slot of {@code object}, whose type has been loaded. */
    Location of(HeapObject object, int slot) {
        Location[] all = allOf(object);
        return all[Math.min(slot, all.length - 1)];
    }

    /** One location a slot, except that the elements of an array share the last. */
    Location[] allOf(HeapObject object) {
        Object key = object.place == HeapObject.Place.PINNED ? object : object.loadedType();
        Location[] all = locations.get(key);
        if (all == null) {
            all = create(object);
            locations.put(key, all);
        }
        return all;
    }

    private Location[] create(HeapObject object) {
        GuestClass type = object.loadedType();
        List<GuestField> fields = object.holdsStatics ? type.staticFields() : type.instanceFields();
        Location[] all = new Location[HeapObject.FIRST + (type.isArray() ? 1 : fields.size())];
        all[HeapObject.LOCK] = new Location(null, 'Z', true);
        all[HeapObject.OWNER] = new Location(null, 'L', true);
        boolean keep = !reductions.ignoreStatistics();
        if (type.isArray()) {
            all[HeapObject.FIRST] = new Location(null, type.name().charAt(1), keep);
        }
        for (GuestField field : fields) {
            boolean books = field.owner().origin() == GuestClass.Origin.DRIVER;
            all[HeapObject.slotOf(field)] =
                    new Location(field, field.descriptor().charAt(0), keep || books);
        }
        return all;
    }
}
