package dev.mecs.runtime.internal.prefab;

import java.lang.ref.WeakReference;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Lets a prefab keep its encoded form for the last few games that spawned it, so that the form lives as long as the
 * prefab. Threads may race to fill it: the forms that they make are equal, and a lost one is made again.
 */
public abstract class EncodingCache {
    private static final int MAX_GAMES = 8;
    private static final Entry[] NONE = {};

    // Weak, since a prefab may outlive a game that was reloaded, and must not keep its classes loaded.
    private record Entry(WeakReference<Object> game, Object encoded) {}

    private volatile Entry[] entries = NONE;

    /** The form that was kept for this very game, if any. */
    public final @Nullable Object encodedFor(Object game) {
        for (Entry entry : entries) {
            if (entry.game.refersTo(game)) return entry.encoded;
        }
        return null;
    }

    public final void keepEncoded(Object game, Object encoded) {
        Entry[] old = entries;
        int kept = Math.min(old.length, MAX_GAMES - 1);
        Entry[] all = Arrays.copyOfRange(old, old.length - kept, old.length + 1);
        all[kept] = new Entry(new WeakReference<>(game), encoded);
        entries = all;
    }
}
