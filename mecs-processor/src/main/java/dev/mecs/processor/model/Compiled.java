package dev.mecs.processor.model;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What one compilation declares, valid or not: in source, and in the classes that earlier ones left in its output. A
 * game's model also holds what it takes from class files.
 *
 * @param sources the canonical names of all its classes
 */
public record Compiled(
        Set<String> sources,
        List<TypeModel> types,
        List<ModuleModel> modules,
        List<GameModel> games,
        List<GameModel> views) {
    public List<GameModel> gamesAndViews() {
        return Stream.concat(games.stream(), views.stream()).toList();
    }

    /** Its own modules, and those that its games and views take from libraries. Some come more than once. */
    public Stream<ModuleModel> allModules() {
        return Stream.concat(modules.stream(), gamesAndViews().stream().flatMap(game -> game.modules().stream()));
    }

    public boolean isSource(String canonicalName) {
        return sources.contains(canonicalName);
    }
}
