package dev.mecs.runtime.internal.view;

import dev.mecs.runtime.View;
import dev.mecs.runtime.internal.replication.UpdateSource;
import dev.mecs.runtime.spi.ViewDescriptor;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a view starts with, or is reloaded with.
 *
 * @param connect gives the source. It is called last, when nothing else can be refused any more
 * @param sameUpdates whether the source just goes on in the same types. If not, a reload first applies what is waiting
 */
public record ViewSetup(
        View.Builder builder,
        ViewDescriptor view,
        Map<Class<?>, Object> resources,
        long memoryLimit,
        @Nullable Predictor predictor,
        Supplier<UpdateSource> connect,
        boolean sameUpdates) {}
