package org.poolproof.explorer.jdk;

import java.text.MessageFormat;
import org.jspecify.annotations.Nullable;
import org.poolproof.explorer.guest.Model;
import org.poolproof.explorer.guest.Vm;

/** A model of the commonest use of {@code MessageFormat}, whose own code needs the JDK's locale data. */
final class MessageFormatPatch {
    private MessageFormatPatch() {}

    @Model
    public static String format(String pattern, @Nullable Object[] values) {
        Vm.note("The patterns given to MessageFormat.format were taken to be well formed.");
        for (Object value : values) {
            Console.ask(value);
        }
        return Vm.textOfTheReal(MessageFormat.class);
    }
}
