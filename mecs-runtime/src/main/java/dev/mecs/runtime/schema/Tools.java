package dev.mecs.runtime.schema;

import java.util.ServiceLoader;

/** Finds the engine through a service, so that this package does not depend on the ones that implement it. */
final class Tools {
    static final Mirror.Engine INSTALLED = ServiceLoader.load(Mirror.Engine.class, Tools.class.getClassLoader())
            .findFirst()
            .orElseThrow(() -> new IllegalStateException(
                    "The MECS engine is missing. When repackaging mecs-runtime, keep its META-INF/services folder."));

    private Tools() {}
}
