package dev.mecs.runtime.internal.codec;

import dev.mecs.runtime.schema.FieldType;
import dev.mecs.runtime.spi.ComponentFactory;
import dev.mecs.runtime.spi.MessageFactory;
import dev.mecs.runtime.spi.RecordFactory;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Describes in words all that two ends must agree on about their types, to understand each other's bytes. */
public final class TypeDescriptions {
    private static final String TOGGLED = "toggled ";

    private TypeDescriptions() {}

    /** A description of each record by its name, in the order of their numbers. */
    public static Map<String, String> of(List<RecordFactory<?>> records) {
        Map<String, String> types = new LinkedHashMap<>();
        for (RecordFactory<?> record : records) {
            types.put(
                    record.canonicalName(),
                    role(record) + " " + describe(record.fields()) + precisions(record) + history(record));
        }
        return types;
    }

    /** Whether deltas and messages are the same bytes under both, though their classes may differ. */
    public static boolean agree(List<RecordFactory<?>> first, List<RecordFactory<?>> second) {
        return first.equals(second) || lines(first).equals(lines(second));
    }

    private static List<String> lines(List<RecordFactory<?>> records) {
        return of(records).entrySet().stream()
                .map(type -> type.getKey() + " " + untoggled(type.getValue()))
                .toList();
    }

    private static String role(RecordFactory<?> record) {
        if (record instanceof ComponentFactory<?> component) {
            return (component.toggled() ? TOGGLED : "")
                    + component.scope()
                    + (component.singleton() ? " singleton" : " component");
        }
        return ((MessageFactory<?>) record).input() ? "input" : "message";
    }

    /** Deltas count in these steps, so both ends must have the same. */
    private static String precisions(RecordFactory<?> record) {
        List<String> steps =
                record instanceof ComponentFactory<?> component ? component.describePrecisions() : List.of();
        return steps.isEmpty() ? "" : " with " + String.join(", ", steps);
    }

    /** A view says what it shows only if its game keeps a history, and a lockstep peer checksums that. */
    private static String history(RecordFactory<?> record) {
        return record instanceof ComponentFactory<?> component && component.history() > 0
                ? ", history " + component.history()
                : "";
    }

    private static String describe(FieldType type) {
        if (type instanceof FieldType.Group group) {
            return group.fields().stream()
                    .map(field -> describe(field.type()) + " " + field.name())
                    .collect(Collectors.joining(", ", "(", ")"));
        }
        if (type instanceof FieldType.Array array) {
            return describe(array.element()) + "[" + array.capacity() + "]";
        }
        return type instanceof FieldType.Choice choice
                ? "{" + String.join(", ", choice.constants()) + "}"
                : type.toString();
    }

    /** Whether a component is toggled makes no difference to a delta. */
    public static String untoggled(String description) {
        return description.startsWith(TOGGLED) ? description.substring(TOGGLED.length()) : description;
    }
}
