package dev.mecs.processor.model;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An {@code @EcsGame} or an {@code @EcsView}.
 *
 * @param modules the classes that hold its methods
 * @param methods by order of the modules and then by name, with each system's steps together and in order
 * @param places for each method's canonical name, a number that rises with its module's place in the list. A nested
 *     class of steps shares the place of the module around it
 * @param types by canonical name; in a view, the game's and then its own
 * @param viewOf for a view, its game
 * @param valid false if anything was left out for breaking a rule
 */
public record GameModel(
        ClassRef type,
        int ticksPerSecond,
        List<ModuleModel> modules,
        List<MethodModel> methods,
        Map<String, Integer> places,
        List<TypeModel> types,
        @Nullable GameModel viewOf,
        boolean valid) {}
