package dev.mecs.processor.model;

import java.util.List;

/**
 * A parsed module, which is a class that holds game methods.
 *
 * @param methods the valid ones, by name
 * @param stepClasses the {@code @EcsSystem} classes within it, which join a game with it
 * @param valid false if any was left out for breaking a rule
 */
public record ModuleModel(ClassRef type, List<MethodModel> methods, List<ClassRef> stepClasses, boolean valid) {
    /**
     * A hash of all that a registry's contents and order depend on, so that it can tell when the module was recompiled
     * without it. Parameter names are left out, since class files lose them.
     */
    public long fingerprint() {
        return Fingerprints.of(this);
    }

    /** The types that its methods take as a {@code @Resource}. */
    public List<ClassRef> resources() {
        return methods.stream()
                .flatMap(method -> method.signature().arguments(Argument.Shared.class))
                .map(Argument.Shared::type)
                .distinct()
                .toList();
    }
}
