package dev.mecs.processor.model;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A parsed {@code @EcsGame} or {@code @EcsView}, with all of its methods and types.
 *
 * @param modules the classes that hold its methods
 * @param methods by order of the modules and then by name, with each system's steps together and in order
 * @param moduleRanks for each method's canonical name, a number that rises with its module's position in the list. A
 *     nested class of steps shares the rank of the module around it
 * @param types by canonical name; in a view, the game's and then its own
 * @param viewOf for a view, its game
 * @param valid false if anything was left out for breaking a rule
 */
public record GameModel(
        ClassRef type,
        int ticksPerSecond,
        List<ModuleModel> modules,
        List<MethodModel> methods,
        Map<String, Integer> moduleRanks,
        List<TypeModel> types,
        @Nullable GameModel viewOf,
        boolean valid) {
    /** Its components and messages. */
    public Stream<RecordModel> records() {
        return types.stream().filter(RecordModel.class::isInstance).map(RecordModel.class::cast);
    }
}
