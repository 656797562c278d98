package dev.mecs.runtime.internal.schedule.staging;

import dev.mecs.runtime.spi.GameDescriptor;
import dev.mecs.runtime.spi.MethodDescriptor;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One thread's {@link StagedMethod}s for one game. All of that game's simulations on the thread share them, so they
 * stay in its cache.
 */
final class StagedGame {
    final StagingBuffers buffers;

    private final GameDescriptor game;
    private final @Nullable StagedMethod[] methods;

    StagedGame(GameDescriptor game, StagingBuffers buffers) {
        this.game = game;
        this.buffers = buffers;
        methods = new StagedMethod[game.methods().size()];
    }

    StagedMethod methodOrNew(int position) {
        if (methods[position] == null) {
            MethodDescriptor method = game.methods().get(position);
            methods[position] = new StagedMethod(method, game.displayName(method), buffers);
        }
        return method(position);
    }

    StagedMethod method(int position) {
        return Objects.requireNonNull(methods[position]);
    }
}
