package dev.mecs.processor.model;

import java.util.List;

/**
 * An {@code @EcsGame}.
 *
 * @param modules the classes that hold its methods
 * @param methods by order of the modules and then by name, with each system's steps together and in order
 * @param types by canonical name
 * @param valid false if anything was left out for breaking a rule
 */
public record GameModel(
        ClassRef type,
        int ticksPerSecond,
        List<ModuleModel> modules,
        List<MethodModel> methods,
        List<TypeModel> types,
        boolean valid) {}
