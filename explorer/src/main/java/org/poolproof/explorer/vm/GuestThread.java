package org.poolproof.explorer.vm;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.poolproof.explorer.value.Values;

/** Everything that only one thread can see. */
public final class GuestThread {
    final List<Frame> frames = new ArrayList<>();

    /** The monitors that it holds, each as often as it was entered. */
    final List<HeapObject> held = new ArrayList<>();

    /** Its {@code Thread} object. */
    Object self = Values.NULL;

    int mark;

    public Frame top() {
        return frames.get(frames.size() - 1);
    }

    /** Outermost first. */
    public List<Frame> frames() {
        return frames;
    }

    public List<HeapObject> held() {
        return held;
    }

    public HeapObject self() {
        return (HeapObject) self;
    }

    public int mark() {
        return mark;
    }

    public void setMark(int mark) {
        this.mark = mark;
    }

    /** Every value that it may still use. */
    void forEachValue(Consumer<Object> action) {
        held.forEach(action);
        for (Frame frame : frames) {
            frame.code.liveLocals(frame.pc).stream().forEach(local -> action.accept(frame.locals[local]));
            Arrays.asList(frame.stack).subList(0, frame.depth).forEach(action);
        }
    }
}
