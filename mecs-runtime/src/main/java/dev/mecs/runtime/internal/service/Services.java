package dev.mecs.runtime.internal.service;

import java.util.Iterator;
import java.util.ServiceLoader;

/** Finds the engine, so that the API's packages do not depend on the ones that implement them. */
public final class Services {
    private static final ClassValue<Object> FOUND = new ClassValue<>() {
        @Override
        protected Object computeValue(Class<?> service) {
            Iterator<?> providers =
                    ServiceLoader.load(service, Services.class.getClassLoader()).iterator();
            if (!providers.hasNext()) {
                throw new IllegalStateException(
                        "The MECS engine is missing. When repackaging mecs-runtime, keep its META-INF/services.");
            }
            return providers.next();
        }
    };

    private Services() {}

    public static <S> S get(Class<S> service) {
        return service.cast(FOUND.get(service));
    }
}
