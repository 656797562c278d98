package dev.mecs.processor.model;

import dev.mecs.diagnostics.Location;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a game method or a query asks for: its parameters and its filters.
 *
 * @param filters the components that each filter names. A kind that is not used has no entry
 * @param order its {@code @OrderBy}
 */
public record Signature(
        List<Parameter> parameters,
        Map<FilterKind, List<RecordModel>> filters,
        @Nullable Ordering order) {
    /** A parameter of a game method, or a method of a query interface. */
    public record Parameter(String name, Location location, Argument argument) {}

    /** Returns the components that a filter names, or an empty list if it is not used. */
    public List<RecordModel> filter(FilterKind kind) {
        return filters.getOrDefault(kind, List.of());
    }

    /** Those of the parameters, and then the read that its order implies. */
    public Stream<Argument> arguments() {
        Ordering.Key key = order == null ? null : order.key();
        return Stream.concat(
                parameters.stream().map(Parameter::argument),
                key != null && key.implied() ? Stream.of(key.read()) : Stream.empty());
    }

    public <A extends Argument> Stream<A> arguments(Class<A> kind) {
        return arguments().filter(kind::isInstance).map(kind::cast);
    }

    public boolean takes(Argument.Service service) {
        return arguments().anyMatch(argument -> argument == service);
    }

    public boolean hasFilter() {
        return !filters.isEmpty();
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
                filter(FilterKind.WITH).stream(),
                arguments(Argument.Access.class)
                        .filter(Argument.Access::required)
                        .map(Argument.Access::component));
    }

    /** Whether no entity can match both. */
    public boolean excludes(Signature other) {
        return forbidsWhatIsNeededBy(other) || other.forbidsWhatIsNeededBy(this);
    }

    private boolean forbidsWhatIsNeededBy(Signature other) {
        List<RecordModel> anyOf = other.filter(FilterKind.WITH_ANY);
        return other.required().anyMatch(this::forbids)
                || (!anyOf.isEmpty() && anyOf.stream().allMatch(this::forbids));
    }

    public boolean forbids(RecordModel component) {
        return filter(FilterKind.WITHOUT).stream().anyMatch(component::sameType);
    }

    /** Every component, message and query that it names. */
    public Stream<TypeModel> types() {
        return Stream.<Stream<? extends TypeModel>>of(
                        Stream.of(FilterKind.values()).flatMap(kind -> filter(kind).stream()),
                        arguments(Argument.Access.class).map(Argument.Access::component),
                        arguments(Argument.Payload.class).map(Argument.Payload::record),
                        arguments(Argument.Lookup.class)
                                .flatMap(lookup -> lookup.query().types()))
                .flatMap(Function.identity());
    }
}
