package dev.mecs.runtime;

import java.util.Iterator;
import java.util.ServiceLoader;

/** Finds the engine through a service, so that this package does not depend on the ones that implement it. */
final class Engines {
    static final Simulation.Engine INSTALLED = load();

    private Engines() {}

    private static Simulation.Engine load() {
        Iterator<Simulation.Engine> engines = ServiceLoader.load(
                        Simulation.Engine.class, Engines.class.getClassLoader())
                .iterator();
        if (!engines.hasNext()) {
            throw new IllegalStateException(
                    "The MECS engine is missing. When repackaging mecs-runtime, keep its META-INF/services folder.");
        }
        return engines.next();
    }
}
