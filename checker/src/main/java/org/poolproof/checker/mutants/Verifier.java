package org.poolproof.checker.mutants;

import java.util.Map;
import org.poolproof.checks.run.ClassFiles;

/** Has the JVM verify changed classes, so that no layer is credited with catching a class that cannot even load. */
final class Verifier extends ClassLoader {
    private final Map<String, byte[]> changed;
    private final ClassFiles files;

    private Verifier(Map<String, byte[]> changed, ClassFiles files) {
        super(getPlatformClassLoader());
        this.changed = changed;
        this.files = files;
    }

    @SuppressWarnings("ReturnValueIgnored") // Asking for the methods links the class, and runs none of its code.
    static void verify(Map<String, byte[]> changed, ClassFiles files) {
        Verifier loader = new Verifier(changed, files);
        for (String name : changed.keySet()) {
            try {
                loader.loadClass(name.replace('/', '.')).getDeclaredMethods();
            } catch (ClassNotFoundException | LinkageError e) {
                String cause = e.toString().lines().findFirst().orElseThrow();
                throw new DoesNotApply("the changed " + Targets.simpleName(name) + " does not verify: " + cause);
            }
        }
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        String internalName = name.replace('.', '/');
        byte[] bytes = changed.containsKey(internalName) ? changed.get(internalName) : files.find(internalName);
        if (bytes == null) {
            throw new ClassNotFoundException(name);
        }
        return defineClass(name, bytes, 0, bytes.length);
    }
}
