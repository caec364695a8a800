package org.poolproof.checker.explore.vm;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.poolproof.checker.explore.code.GuestMethod;

/**
 * A method that the explorer carries out itself. An access to memory may end the step, and the call is then made again
 * from its start, so a native makes at most one that can race, and changes nothing before it.
 */
@FunctionalInterface
public interface Native {
    /** Returns the result, or {@link Values#NULL} for none. */
    Object run(Call call);

    /** Finds the native that runs in place of a method. */
    @FunctionalInterface
    interface Table {
        @Nullable
        Native find(GuestMethod method);
    }

    /**
     * One call.
     *
     * @param descriptor as the caller wrote it, which matters for a signature-polymorphic method
     * @param arguments the receiver, if there is one, and then the rest
     */
    record Call(Execution run, GuestMethod method, String descriptor, List<Object> arguments) {
        public Object argument(int index) {
            return arguments.get(index);
        }

        public int intArgument(int index) {
            return Values.asInt(arguments.get(index));
        }

        public HeapObject object(int index) {
            return run.nonNull(arguments.get(index));
        }

        /** The first character of the descriptor of the result. */
        public char resultSort() {
            return descriptor.charAt(descriptor.indexOf(')') + 1);
        }
    }
}
