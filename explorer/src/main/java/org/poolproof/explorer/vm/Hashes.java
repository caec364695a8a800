package org.poolproof.explorer.vm;

import org.jspecify.annotations.Nullable;
import org.poolproof.explorer.guest.Liberty;
import org.poolproof.explorer.value.Unknown;
import org.poolproof.explorer.vm.Execution.Mode;

/**
 * Identity hash codes. While only hash tables ask and none's buckets show, every code is 0, which nobody can tell. After
 * that, each code is a choice.
 */
public final class Hashes {
    private static final int WAYS_IN_A_TABLE = 2;
    private static final int WAYS = 3;

    /** A choice decides both the order of two codes and their lowest bits. */
    private static final int STRIDE = 0x1000001;

    private final Machine machine;
    private boolean gaveZero;
    private boolean iterated;
    private @Nullable HeapObject counter;

    Hashes(Machine machine) {
        this.machine = machine;
    }

    /** {@code byTable} says whether the code only picks a bucket. */
    public int of(Execution run, HeapObject object, boolean byTable) {
        int given = (Integer) run.memory().peek(object, HeapObject.HASH);
        if (given != 0) {
            return given;
        }
        if (object.ofTheJdk || (run.isAlone() && !run.exploresSetUp())) {
            if (!byTable && run.mode != Mode.JDK_INITIALISER) {
                machine.notes()
                        .add("Classes, and objects made before the threads ran, had one identity hash code each.");
            }
            int fixed = (((object.number + 1) * 0x9E3779B9) >>> 1) | 1;
            if (!object.ofTheJdk) {
                run.memory().poke(object, HeapObject.HASH, fixed);
            }
            return fixed;
        }
        if (!machine.lessons.hashesVary) {
            gaveZero = true;
            if (!byTable || iterated) {
                throw vary();
            }
            // A real table would spread them out.
            run.listener.takes(Liberty.HASH_CODE);
            return 0;
        }
        if (!run.takes(Liberty.HASH_CODE)) {
            return 1;
        }
        machine.notes()
                .add("Each identity hash code was a choice of " + WAYS + " values, or of " + WAYS_IN_A_TABLE
                        + " if a hash table asked first, so not every order of more objects was tried.");
        int way = run.mode == Mode.INSPECTION || run.mode == Mode.OBSERVATION
                ? 0
                : run.choose(byTable ? WAYS_IN_A_TABLE : WAYS);
        int code = (way + 1) * STRIDE + (byTable ? 0 : nextSerial(run) << Byte.SIZE);
        run.memory().poke(object, HeapObject.HASH, code);
        return code;
    }

    /** Keeps apart the codes that users see. */
    private int nextSerial(Execution run) {
        if (counter == null) {
            counter = machine.constants().of(machine.classes().named("java/lang/Object"), this);
        }
        int serial = (Integer) run.memory().peek(counter, HeapObject.HASH) + 1;
        run.memory().poke(counter, HeapObject.HASH, serial);
        return serial;
    }

    /** The code of an object in text, which is left open until the text decides something. */
    public Object inText(Execution run, HeapObject object) {
        return machine.lessons.hashesVary || object.ofTheJdk || run.mode == Mode.JDK_INITIALISER
                ? (Object) of(run, object, false)
                : new Unknown(new InText(this), false);
    }

    private record InText(Hashes hashes) implements Unknown.Source {
        @Override
        public RuntimeException needed() {
            return hashes.vary();
        }
    }

    /** Which bucket of some hash table a key is in is about to show, as in its order. */
    public void bucketsShow(Execution run) {
        if (run.isStep() || run.exploresSetUp()) {
            iterated = true;
            if (gaveZero) {
                throw vary();
            }
        }
    }

    private Restart vary() {
        return Restart.ofMachine(() -> machine.lessons.hashesVary = true);
    }
}
