package org.poolproof.explorer.jdk;

import java.util.ServiceLoader;
import org.poolproof.explorer.guest.Real;
import org.poolproof.explorer.guest.Vm;

/** Services come from the class path alone, since there are no modules. */
final class ServiceLoaderPatch {
    private ServiceLoaderPatch() {}

    @Real("java/util/ServiceLoader$LazyClassPathLookupIterator.<init>(Ljava/util/ServiceLoader;)V")
    private static native void construct(Object iterator, ServiceLoader<?> loader);

    @Real("java/util/ServiceLoader.service")
    private static native Class<?> serviceOf(ServiceLoader<?> loader);

    public static Object newLookupIterator(ServiceLoader<?> loader) throws ClassNotFoundException {
        // Those of locales add nothing to English.
        if (Jvm.hasProvidersInTheJdk(serviceOf(loader))
                && !serviceOf(loader).getName().startsWith("sun.util.")) {
            throw Vm.unsupported(
                    "the JDK's own providers of " + serviceOf(loader).getName());
        }
        Object iterator = Jvm.allocate(Class.forName("java.util.ServiceLoader$LazyClassPathLookupIterator"));
        construct(iterator, loader);
        return iterator;
    }
}
