package org.poolproof.checker.mutants;

import java.util.Map;
import org.poolproof.checks.run.ClassFiles;

/** Has the JVM verify changed classes, so that no layer is credited with catching a class that cannot even load. */
final class Verifier {
    private Verifier() {}

    @SuppressWarnings("ReturnValueIgnored") // Asking for the methods links the class, and runs none of its code.
    static void verify(Map<String, byte[]> changed, ClassFiles files) {
        ClassLoader loader = files.loader(ClassLoader.getPlatformClassLoader(), changed);
        for (String name : changed.keySet()) {
            try {
                loader.loadClass(name.replace('/', '.')).getDeclaredMethods();
            } catch (ClassNotFoundException | LinkageError e) {
                String cause = e.toString().lines().findFirst().orElseThrow();
                throw new DoesNotApply("the changed " + Targets.simpleName(name) + " does not verify: " + cause);
            }
        }
    }
}
