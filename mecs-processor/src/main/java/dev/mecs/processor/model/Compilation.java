package dev.mecs.processor.model;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Everything that one compilation declares, valid or not. That includes the classes that earlier compilations left in
 * its output folder. A game's model also holds what it takes from libraries.
 *
 * @param sources the canonical names of all its classes
 */
public record Compilation(
        Set<String> sources,
        List<TypeModel> types,
        List<ModuleModel> modules,
        List<GameModel> games,
        List<GameModel> views,
        List<PrefabFile> prefabs) {
    public List<GameModel> gamesAndViews() {
        return Stream.concat(games.stream(), views.stream()).toList();
    }

    /** Its own modules, and those that its games and views take from libraries. A module may appear more than once. */
    public Stream<ModuleModel> allModules() {
        return Stream.concat(modules.stream(), gamesAndViews().stream().flatMap(game -> game.modules().stream()));
    }

    public boolean isSource(String canonicalName) {
        return sources.contains(canonicalName);
    }
}
