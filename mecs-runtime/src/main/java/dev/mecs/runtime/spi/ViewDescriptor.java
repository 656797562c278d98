package dev.mecs.runtime.spi;

import dev.mecs.runtime.ViewRegistry;
import java.util.List;

/**
 * A whole view, as its generated registry puts it together.
 *
 * @param contents its methods, and its types: the game's in the game's order, and then its own
 * @param game the canonical name of its game
 * @param gameRecords how many of the components and messages are the game's
 */
public record ViewDescriptor(GameDescriptor contents, String game, int gameRecords) implements ViewRegistry {
    @Override
    public String name() {
        return contents.name();
    }

    @Override
    public List<String> systems() {
        return contents.systems();
    }

    /** Like {@link GameDescriptor#resourceName}, for the view's resources and its game's. */
    public String resourceName(Class<?> type) {
        return contents.resourceName(type);
    }
}
