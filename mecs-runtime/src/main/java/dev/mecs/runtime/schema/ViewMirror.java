package dev.mecs.runtime.schema;

import dev.mecs.runtime.GameRegistry;
import dev.mecs.runtime.View;
import dev.mecs.runtime.ViewRegistry;
import dev.mecs.runtime.internal.service.Engines;
import java.util.List;
import java.util.Optional;

/**
 * A {@link View}, local or online, read and answered by schema. Like the view, it is for one thread at a time, between
 * frames. Its schema has the game's types and then the view's own.
 */
public interface ViewMirror extends ReadOnlyMirror {
    /**
     * A message that a player may send.
     *
     * @param ownedField the field, if any, that must name an entity which the sender owns
     */
    record Input(TypeSchema type, Optional<String> ownedField) {}

    /** A view of any game, with no methods and no resources, for {@link View#builder}. */
    static ViewRegistry plainView(GameRegistry game) {
        return Engines.schemas(Mirror.Engine.class).plainView(game);
    }

    /** The mirror of a view. */
    static ViewMirror of(View view) {
        return Engines.schemas(Mirror.Engine.class).mirror(view);
    }

    /** The game's {@code @Message(input = true)} types. */
    List<Input> inputs();

    /** The messages from the simulation that the last {@link View#update} took in, in order. */
    List<Value> received();

    /**
     * Sends a message, as {@link View#send} does.
     *
     * @throws IllegalArgumentException if it is no input, or its record's constructor refuses it
     * @throws IllegalStateException if the view only watches
     */
    void send(Value message);
}
