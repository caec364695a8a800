package org.poolproof.lincheck.meter;

import net.bytebuddy.agent.ByteBuddyAgent;
import org.jetbrains.lincheck.jvm.agent.InstrumentationMode;
import org.jetbrains.lincheck.jvm.agent.LincheckInstrumentation;

/**
 * Keeps Lincheck's instrumentation in place from one check to the next. Left to itself, Lincheck redefines every class
 * before and after each check, which takes longer than most of the checks.
 */
public final class Agent {
    private static final LincheckInstrumentation LINCHECK = LincheckInstrumentation.INSTANCE;
    private static boolean modelChecking;

    private Agent() {}

    public static void prepareModelChecking() {
        attach();
        if (!modelChecking) {
            LINCHECK.install(InstrumentationMode.MODEL_CHECKING);
            modelChecking = true;
        }
    }

    /** Stress runs the classes as they ship. Lincheck would instrument them only for Kotlin's coroutines. */
    public static void prepareStress() {
        attach();
        if (modelChecking) {
            LINCHECK.uninstall();
            modelChecking = false;
        }
    }

    /**
     * Lincheck instruments a class when it sees it used, and sees neither through reflection nor through a lambda that
     * was made before the check. In a class that it has missed it never switches threads.
     */
    public static void instrument(Class<?> type) {
        LINCHECK.ensureClassHierarchyIsTransformed(type);
    }

    private static void attach() {
        if (!LINCHECK.isInitialized()) {
            // Lincheck leaves the installing to whoever attached it "statically".
            LINCHECK.attachJavaAgentStatically(ByteBuddyAgent.install());
            LINCHECK.appendBootstrapJarToClassLoaderSearch();
        }
    }
}
