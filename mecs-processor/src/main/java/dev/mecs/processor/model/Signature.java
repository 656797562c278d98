package dev.mecs.processor.model;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** What a method or a query asks for: its parameters, and its {@code @With}, {@code @Without} and {@code @WithAny}. */
public record Signature(
        List<ParameterModel> parameters, List<RecordModel> with, List<RecordModel> without, List<RecordModel> withAny) {
    public Stream<Argument> arguments() {
        return parameters.stream().map(ParameterModel::argument);
    }

    public <A extends Argument> Stream<A> arguments(Class<A> kind) {
        return arguments().filter(kind::isInstance).map(kind::cast);
    }

    public boolean takes(Argument.Service service) {
        return arguments().anyMatch(argument -> argument == service);
    }

    public boolean hasFilter() {
        return !with.isEmpty() || !without.isEmpty() || !withAny.isEmpty();
    }

    /** The components that it reads or writes, itself or through its queries. */
    public Stream<Argument.Access> allAccesses() {
        return Stream.concat(
                arguments(Argument.Access.class),
                arguments(Argument.Lookup.class)
                        .flatMap(lookup -> lookup.query().signature().allAccesses()));
    }

    /** The components that an entity must have. */
    public Stream<RecordModel> required() {
        return Stream.concat(
                with.stream(),
                arguments(Argument.Access.class)
                        .filter(Argument.Access::required)
                        .map(Argument.Access::component));
    }

    /** Whether no entity can match both. */
    public boolean excludes(Signature other) {
        return forbidsWhatIsNeededBy(other) || other.forbidsWhatIsNeededBy(this);
    }

    private boolean forbidsWhatIsNeededBy(Signature other) {
        return other.required().anyMatch(this::forbids)
                || (!other.withAny.isEmpty() && other.withAny.stream().allMatch(this::forbids));
    }

    public boolean forbids(RecordModel component) {
        return without.stream().anyMatch(component::sameType);
    }

    /** Every component, message and query that it names. */
    public Stream<TypeModel> types() {
        return Stream.<Stream<? extends TypeModel>>of(
                        with.stream(),
                        without.stream(),
                        withAny.stream(),
                        arguments(Argument.Access.class).map(Argument.Access::component),
                        arguments(Argument.Payload.class).map(Argument.Payload::record),
                        arguments(Argument.Lookup.class)
                                .flatMap(lookup -> lookup.query().types()))
                .flatMap(Function.identity());
    }
}
