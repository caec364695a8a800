package org.poolproof.explorer.jdk;

import java.util.ServiceLoader;
import org.poolproof.explorer.guest.Real;

/** Services come from the class path alone, since there are no modules. */
final class ServiceLoaderPatch {
    private ServiceLoaderPatch() {}

    @Real("java/util/ServiceLoader$LazyClassPathLookupIterator.<init>(Ljava/util/ServiceLoader;)V")
    private static native void construct(Object iterator, ServiceLoader<?> loader);

    public static Object newLookupIterator(ServiceLoader<?> loader) throws ClassNotFoundException {
        Object iterator = Jvm.allocate(Class.forName("java.util.ServiceLoader$LazyClassPathLookupIterator"));
        construct(iterator, loader);
        return iterator;
    }
}
