package dev.mecs.runtime.internal.migration;

import dev.mecs.runtime.schema.FieldSchema;
import dev.mecs.runtime.schema.FieldType;
import dev.mecs.runtime.schema.FieldType.Basic;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Plans how the fields of one stored type become those of its present version, and reports what that would lose. */
final class TypeConversion {
    /** Collects problems by their stored path, which is empty or begins with a dot. */
    interface Losses {
        void add(String path, String problem);

        /** Several present names have this one as their former name. Unlike a loss, that cannot be allowed. */
        void addAmbiguity(String path, List<String> candidates);
    }

    private static final Map<FieldType, Set<FieldType>> WIDER = Map.of(
            Basic.BYTE, Set.of(Basic.SHORT, Basic.INT, Basic.LONG, Basic.FLOAT, Basic.DOUBLE),
            Basic.SHORT, Set.of(Basic.INT, Basic.LONG, Basic.FLOAT, Basic.DOUBLE),
            Basic.CHAR, Set.of(Basic.INT, Basic.LONG, Basic.FLOAT, Basic.DOUBLE),
            Basic.INT, Set.of(Basic.LONG, Basic.DOUBLE),
            Basic.FLOAT, Set.of(Basic.DOUBLE));
    private static final Set<FieldType> NUMBERS =
            Set.of(Basic.BYTE, Basic.SHORT, Basic.INT, Basic.LONG, Basic.FLOAT, Basic.DOUBLE);

    private final Map<String, List<String>> formerNames;
    private final Losses losses;

    TypeConversion(Map<String, List<String>> formerNames, Losses losses) {
        this.formerNames = formerNames;
        this.losses = losses;
    }

    /**
     * What a stored name is called today: nothing if it is gone, and several names if that is ambiguous. A name that
     * was renamed and then given to something new means the old thing in a file that lacks the new name.
     */
    static List<String> successors(
            String stored, Predicate<String> isStored, List<String> names, Function<String, List<String>> formerly) {
        List<String> candidates = names.stream()
                .filter(name -> formerly.apply(name).contains(stored))
                .toList();
        List<String> unstored = candidates.stream().filter(isStored.negate()).toList();
        if (!unstored.isEmpty()) {
            return unstored;
        }
        return names.contains(stored) ? List.of(stored) : candidates;
    }

    /** The function from a stored value to today's. {@code path} is the stored one, and {@code now} is today's. */
    UnaryOperator<Object> plan(FieldType from, FieldType to, String path, String now) {
        if (from instanceof FieldType.Group old && to instanceof FieldType.Group group) {
            return record(old, group, path, now);
        }
        if (from instanceof FieldType.Array old && to instanceof FieldType.Array array) {
            checkCapacity(old.capacity(), array.capacity(), path);
            UnaryOperator<Object> item = plan(old.element(), array.element(), path, now);
            return value ->
                    ((List<?>) value).stream().limit(array.capacity()).map(item).toList();
        }
        if (from instanceof FieldType.Text old && to instanceof FieldType.Text text) {
            checkCapacity(old.capacity(), text.capacity(), path);
            return value -> cut((String) value, text.capacity());
        }
        if (from instanceof FieldType.Choice old && to instanceof FieldType.Choice choice) {
            return constant(old, choice, path, now);
        }
        return from.equals(to) ? UnaryOperator.identity() : changedType(from, to, path);
    }

    private UnaryOperator<Object> changedType(FieldType from, FieldType to, String path) {
        if (WIDER.getOrDefault(from, Set.of()).contains(to)) {
            return value -> value instanceof Character letter ? Integer.valueOf(letter) : value;
        }
        if (NUMBERS.contains(from) && NUMBERS.contains(to)) {
            losses.add(path, "narrows from " + from + " to " + to);
            return value -> narrow((Number) value, (Basic) to);
        }
        losses.add(path, "changes from " + from + " to " + to);
        return value -> to.zero();
    }

    private UnaryOperator<Object> record(FieldType.Group old, FieldType.Group group, String path, String now) {
        List<String> stored = old.fields().stream().map(FieldSchema::name).toList();
        List<String> names = group.fields().stream().map(FieldSchema::name).toList();
        Map<String, Function<Map<?, ?>, Object>> sources = new HashMap<>();
        Function<String, List<String>> successors =
                name -> successors(name, stored::contains, names, candidate -> formerly(now, candidate));
        for (FieldSchema field : old.fields()) {
            List<String> candidates = successors.apply(field.name());
            String name = candidates.isEmpty() ? "" : candidates.get(0);
            boolean keptByAnother = !name.equals(field.name())
                    && stored.contains(name)
                    && successors.apply(name).contains(name);
            if (candidates.size() > 1) {
                losses.addAmbiguity(path + "." + field.name(), candidates);
            } else if (candidates.isEmpty() || keptByAnother || sources.containsKey(name)) {
                losses.add(path + "." + field.name(), "is gone");
            } else {
                UnaryOperator<Object> convert =
                        plan(field.type(), group.field(name).type(), path + "." + field.name(), within(now, name));
                sources.put(name, fields -> convert.apply(Objects.requireNonNull(fields.get(field.name()))));
            }
        }
        return value -> {
            Map<String, Object> fields = new HashMap<>();
            sources.forEach((name, source) -> fields.put(name, source.apply((Map<?, ?>) value)));
            return fields;
        };
    }

    // A constant that no value uses is no loss, so this is reported as values are converted.
    private UnaryOperator<Object> constant(FieldType.Choice old, FieldType.Choice choice, String path, String now) {
        Map<Object, Object> known = new HashMap<>();
        return value -> known.computeIfAbsent(value, stored -> {
            List<String> candidates = successors(
                    (String) stored,
                    old.constants()::contains,
                    choice.constants(),
                    candidate -> formerly(now, candidate));
            if (candidates.size() > 1) {
                losses.addAmbiguity(path + "." + stored, candidates);
            } else if (candidates.isEmpty()) {
                losses.add(path + "." + stored, "is a constant that is gone");
            }
            return candidates.isEmpty() ? choice.zero() : candidates.get(0);
        });
    }

    private List<String> formerly(String now, String name) {
        return formerNames.getOrDefault(within(now, name), List.of());
    }

    private static String within(String now, String name) {
        return now.isEmpty() ? name : now + "." + name;
    }

    private void checkCapacity(int old, int capacity, String path) {
        if (capacity < old) {
            losses.add(path, "shrinks from a capacity of " + old + " to " + capacity);
        }
    }

    private static String cut(String text, int capacity) {
        CharBuffer rest = CharBuffer.wrap(text);
        StandardCharsets.UTF_8.newEncoder().encode(rest, ByteBuffer.allocate(capacity), true);
        return text.substring(0, rest.position());
    }

    private static Object narrow(Number number, Basic to) {
        long whole = number instanceof Float || number instanceof Double
                ? Math.round(number.doubleValue())
                : number.longValue();
        return switch (to) {
            case BYTE -> Long.valueOf(Math.max(Byte.MIN_VALUE, Math.min(Byte.MAX_VALUE, whole)));
            case SHORT -> Long.valueOf(Math.max(Short.MIN_VALUE, Math.min(Short.MAX_VALUE, whole)));
            case INT -> Long.valueOf(Math.max(Integer.MIN_VALUE, Math.min(Integer.MAX_VALUE, whole)));
            case FLOAT ->
                Float.valueOf(
                        Double.isFinite(number.doubleValue())
                                ? Math.max(-Float.MAX_VALUE, Math.min(Float.MAX_VALUE, number.floatValue()))
                                : number.floatValue());
            case DOUBLE -> Double.valueOf(number.doubleValue());
            default -> Long.valueOf(whole);
        };
    }
}
