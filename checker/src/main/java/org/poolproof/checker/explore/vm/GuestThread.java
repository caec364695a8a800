package org.poolproof.checker.explore.vm;

import java.util.ArrayList;
import java.util.List;

/** Everything that only one thread can see. */
final class GuestThread {
    final List<Frame> frames = new ArrayList<>();

    /** The monitors that it holds, each as often as it was entered. */
    final List<HeapObject> held = new ArrayList<>();

    /** Its {@code Thread} object. */
    Object self = Values.NULL;

    int mark;

    Frame top() {
        return frames.get(frames.size() - 1);
    }
}
