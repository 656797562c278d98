package dev.mecs.processor.model;

import dev.mecs.diagnostics.Location;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** A parsed game method: a system, step, interpreter, observer or start-up method. */
public record MethodModel(
        ClassRef owner,
        String name,
        Location location,
        UUID id,
        Role role,
        List<Condition> conditions,
        Signature signature,
        RecordModel.PredictionMark prediction,
        boolean declaresThrows) {
    public String canonicalName() {
        return owner.canonicalName() + "." + name;
    }

    /** The name used in diagnostics. */
    public String shortName() {
        return owner.simpleName() + "." + name;
    }

    public boolean isSystem() {
        return role instanceof Role.EachTick || role instanceof Role.EachFrame;
    }

    public boolean isStep() {
        return role instanceof Role.EachTick tick && tick.step() != null;
    }

    /** The canonical name of the system that it is, or is a step of. */
    public String system() {
        return isStep() ? owner.canonicalName() : canonicalName();
    }

    /** Whether it is a system that runs for each matching entity. */
    public boolean perEntity() {
        return isSystem()
                && (signature.hasFilter()
                        || signature.takes(Argument.Service.ENTITY)
                        || signature.arguments(Argument.Access.class).anyMatch(access -> !access.singleton()));
    }

    /** Whether it is a per-entity system whose rows depend on a toggled component. */
    public boolean filtersRows() {
        return perEntity()
                && Stream.concat(
                                signature.required(),
                                signature.filters().values().stream().flatMap(List::stream))
                        .anyMatch(RecordModel::toggled);
    }

    /** Whether their {@code @When} annotations never let two systems run in one tick or frame. */
    public boolean neverRunsWith(MethodModel other) {
        return conditions.stream().anyMatch(own -> other.conditions.stream().anyMatch(own::excludes));
    }

    /** Every component, message and query that it names. */
    public Stream<TypeModel> types() {
        return Stream.concat(
                Stream.concat(signature.types(), conditions.stream().map(Condition::singleton)),
                role instanceof Role.Observes observer ? Stream.of(observer.component()) : Stream.empty());
    }
}
