package dev.mecs.runtime.internal.replication;

import dev.mecs.runtime.internal.codec.GameVersion;
import java.util.function.Consumer;

/**
 * The source of a view in the simulation's own process. After a reload that the view does not fit, it holds the updates
 * back, and converts the view's input.
 */
public interface LocalSource extends UpdateSource {
    /** What the simulation runs now. */
    GameVersion latest();

    /** Whether updates are held back. */
    boolean isBehind();

    /**
     * Sets what the view needs of the simulation, now and after each reload, and lets updates through. The view must
     * have taken all that came before they were held back.
     *
     * @param check throws {@link IllegalArgumentException} or {@link IllegalStateException} if the view does not fit
     */
    void require(Consumer<GameVersion> check);
}
