package org.poolproof.explorer.jdk;

import java.text.DecimalFormatSymbols;
import java.util.Locale;
import org.poolproof.explorer.guest.Real;
import org.poolproof.explorer.guest.Vm;

/** The symbols that formatting needs, for English and for no locale. The JDK would load them from its resources. */
final class DecimalFormatSymbolsPatch {
    private DecimalFormatSymbolsPatch() {}

    @Real("java/text/DecimalFormatSymbols.locale")
    private static native void setLocale(DecimalFormatSymbols symbols, Locale locale);

    public static DecimalFormatSymbols getInstance(Locale locale) {
        return new DecimalFormatSymbols(locale);
    }

    static void requireEnglish(Locale locale, String what) {
        if (!locale.equals(Locale.US) && !locale.equals(Locale.ENGLISH) && !locale.equals(Locale.ROOT)) {
            throw Vm.unsupported(what + " in the locale " + locale);
        }
    }

    public static void initialize(DecimalFormatSymbols symbols, Locale locale) {
        requireEnglish(locale, "numbers");
        setLocale(symbols, locale);
        symbols.setZeroDigit('0');
        symbols.setDecimalSeparator('.');
        symbols.setGroupingSeparator(',');
        symbols.setMonetaryDecimalSeparator('.');
        symbols.setMonetaryGroupingSeparator(',');
        symbols.setMinusSign('-');
        symbols.setDigit('#');
        symbols.setPatternSeparator(';');
        symbols.setPercent('%');
        symbols.setPerMill('‰');
        symbols.setExponentSeparator("E");
        symbols.setInfinity("∞");
        symbols.setNaN("NaN");
    }
}
