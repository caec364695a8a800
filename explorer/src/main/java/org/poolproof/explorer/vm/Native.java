package org.poolproof.explorer.vm;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.poolproof.explorer.code.GuestClass;
import org.poolproof.explorer.code.GuestMethod;
import org.poolproof.explorer.code.Library;

/**
 * A method that the explorer carries out itself. An access to memory may end the step, and the call is then made again
 * from its start, so a native makes at most one that can race, and changes nothing before it.
 */
@FunctionalInterface
public interface Native {
    /** The result that has the method's own code run after all. */
    Object DECLINED = new Object();

    /** The result that has another method called in place of this one. */
    record Instead(GuestMethod method, List<Object> arguments) {}

    /** Returns the result, or {@link Values#NULL} for none. */
    Object run(Call call);

    /** Finds the native that runs in place of a method. */
    @FunctionalInterface
    interface Table {
        @Nullable
        Native find(GuestMethod method, Library library);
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
            return run.known(arguments.get(index));
        }

        /** The content of a string. */
        public String text(int index) {
            return Strings.read(run, object(index));
        }

        /** The name that a {@code Class} stands for. */
        public String className(int index) {
            return run.className(arguments.get(index));
        }

        public GuestClass type(int index) {
            return run.classes().named(className(index));
        }

        public HeapObject object(int index) {
            return run.nonNull(arguments.get(index));
        }

        /** The class of the first argument, which is the receiver if there is one. */
        public GuestClass receiverType() {
            return run.heap().typeOf(object(0));
        }

        /** The first character of the descriptor of the result. */
        public char resultSort() {
            return descriptor.charAt(descriptor.indexOf(')') + 1);
        }
    }
}
