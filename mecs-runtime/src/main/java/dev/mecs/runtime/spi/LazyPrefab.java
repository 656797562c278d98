package dev.mecs.runtime.spi;

import dev.mecs.runtime.Prefab;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The definition of a prefab from a file, which is made on first use. Threads that race make equal ones. */
public final class LazyPrefab implements Prefab {
    private final Enum<?> constant;
    private final Supplier<Prefab> maker;
    private volatile @Nullable Prefab made;

    public LazyPrefab(Enum<?> constant, Supplier<Prefab> maker) {
        this.constant = constant;
        this.maker = maker;
    }

    @Override
    public Prefab definition() {
        Prefab known = made;
        return known != null ? known : make();
    }

    private Prefab make() {
        try {
            Prefab definition = maker.get();
            made = definition;
            return definition;
        } catch (RuntimeException | AssertionError refusal) {
            // The compiler checks types and ranges, but cannot run a record's constructor.
            throw new IllegalArgumentException(
                    "A component refuses the values of " + constant.name() + " in the prefab file "
                            + constant.getDeclaringClass().getSimpleName() + ": " + refusal.getMessage(),
                    refusal);
        }
    }
}
