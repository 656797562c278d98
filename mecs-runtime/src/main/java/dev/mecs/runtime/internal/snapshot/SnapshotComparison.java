package dev.mecs.runtime.internal.snapshot;

import dev.mecs.runtime.Difference;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.internal.codec.SchemaCodec;
import dev.mecs.runtime.schema.Schema;
import dev.mecs.runtime.schema.TypeSchema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lists the differences between two states, likeliest cause first. That is the order in which a tick changes them:
 * which entities exist, the components that only messages change, and then the others as their systems run.
 */
public final class SnapshotComparison {
    private static final String ABSENT = "absent";
    private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");

    /** One type in both states. A number is -1 where that state's schema lacks it. */
    private record Match(int first, int second, String name, String writer, int order) {}

    private final EntityRecords first;
    private final EntityRecords second;
    private final int limit;
    private final List<Difference> found = new ArrayList<>();

    private SnapshotComparison(EntityRecords first, EntityRecords second, int limit) {
        this.first = first;
        this.second = second;
        this.limit = limit;
    }

    public static List<Difference> of(EntityRecords first, EntityRecords second, int limit) {
        SnapshotComparison comparison = new SnapshotComparison(first, second, limit);
        comparison.compare();
        return List.copyOf(comparison.found);
    }

    /** Whether a state would have the same checksum under another schema. */
    public static boolean hashesAlike(EntityRecords state, SchemaCodec other) {
        BitSet alike = new BitSet();
        BitSet historyInOther = new BitSet();
        for (Match match : matches(state.schemaCodec(), other)) {
            if (match.first() >= 0 && match.second() >= 0 && other.history(match.second()) > 0) {
                historyInOther.set(match.first());
            }
            if (match.first() >= 0
                    && match.second() >= 0
                    && state.schemaCodec().history(match.first()) == other.history(match.second())
                    && SchemaCodec.storedAlike(state.schemaCodec().type(match.first()), other.type(match.second()))) {
                alike.set(match.first());
            }
        }
        return state.usesOnly(
                alike::get,
                type -> historyInOther.get(type) || state.schemaCodec().history(type) > 0);
    }

    /** Notes the entities that only one state has, and returns the others in index order. */
    private List<Entity> compareEntities() {
        List<Entity> inBoth = new ArrayList<>();
        List<Entity> all = Stream.concat(first.byHandle().keySet().stream(), second.byHandle().keySet().stream())
                .distinct()
                .map(Entity::fromBits)
                .sorted()
                .toList();
        for (Entity entity : all) {
            boolean inFirst = first.byHandle().containsKey(entity.toBits());
            boolean inSecond = second.byHandle().containsKey(entity.toBits());
            if (inFirst && inSecond) {
                inBoth.add(entity);
            } else if ((inFirst ? second : first).complete()) {
                add(new Difference(entity, "", "", inFirst ? "alive" : ABSENT, inSecond ? "alive" : ABSENT, ""));
            }
        }
        return inBoth;
    }

    private void compare() {
        List<Entity> inBoth = compareEntities();
        for (Match match : matches(first.schemaCodec(), second.schemaCodec())) {
            boolean alike = match.first() >= 0
                    && match.second() >= 0
                    && first.schemaCodec()
                            .type(match.first())
                            .record()
                            .equals(second.schemaCodec().type(match.second()).record());
            for (int i = 0; i < inBoth.size() && found.size() < limit; i++) {
                Entity entity = inBoth.get(i);
                EntityRecord inFirst = first.byHandle().getOrDefault(entity.toBits(), EntityRecord.EMPTY);
                EntityRecord inSecond = second.byHandle().getOrDefault(entity.toBits(), EntityRecord.EMPTY);
                byte[] a = inFirst.find(match.first());
                byte[] b = inSecond.find(match.second());
                if (a != b && !(alike && Arrays.equals(a, b))) {
                    compareRecords(entity, match, a, b);
                }
                if (a != null && b != null) {
                    compareTimers(
                            entity,
                            match,
                            inFirst.timers().get(match.first()),
                            inSecond.timers().get(match.second()));
                }
            }
        }
    }

    // Commands set a timer, so the component's writer is not to blame.
    private void compareTimers(Entity entity, Match match, @Nullable Integer a, @Nullable Integer b) {
        if (!Objects.equals(a, b)) {
            add(new Difference(entity, match.name(), "@ticksLeft", text(a), text(b), ""));
        }
    }

    private void compareRecords(Entity entity, Match match, byte @Nullable [] a, byte @Nullable [] b) {
        byte[] only = a == null ? b : b == null ? a : null;
        // A singleton that only one schema has is no difference while it is zero.
        if (only == null || !entity.isNone() || !Arrays.equals(only, new byte[only.length])) {
            compareValues(
                    entity,
                    match,
                    "",
                    a == null
                            ? null
                            : first.schemaCodec().layout(match.first()).read(a).fields(),
                    b == null
                            ? null
                            : second.schemaCodec()
                                    .layout(match.second())
                                    .read(b)
                                    .fields());
        }
    }

    private void compareValues(Entity entity, Match match, String path, @Nullable Object a, @Nullable Object b) {
        if (a instanceof Map<?, ?> left && b instanceof Map<?, ?> right) {
            Stream.concat(left.keySet().stream(), right.keySet().stream())
                    .distinct()
                    .forEach(name -> compareValues(
                            entity, match, (path.isEmpty() ? "" : path + ".") + name, left.get(name), right.get(name)));
        } else if (a instanceof List<?> left && b instanceof List<?> right) {
            for (int i = 0; i < Math.max(left.size(), right.size()); i++) {
                compareValues(
                        entity,
                        match,
                        path + "[" + i + "]",
                        i < left.size() ? left.get(i) : null,
                        i < right.size() ? right.get(i) : null);
            }
        } else if (!same(a, b)) {
            add(new Difference(entity, match.name(), path, text(a), text(b), match.writer()));
        }
    }

    /** A number equals itself in a wider type. */
    private static boolean same(@Nullable Object a, @Nullable Object b) {
        if (a instanceof Number left && b instanceof Number right) {
            return Double.compare(left.doubleValue(), right.doubleValue()) == 0
                    && left.longValue() == right.longValue();
        }
        return Objects.equals(a, b);
    }

    static String text(@Nullable Object value) {
        if (value == null) return ABSENT;
        if (value instanceof Map<?, ?> fields && fields.isEmpty()) return "present";
        // A player's text must not reach a terminal as control codes.
        return CONTROL.matcher(value instanceof String ? "\"" + value + "\"" : value.toString())
                .replaceAll(code -> String.format(
                        Locale.ROOT, "\\\\u%04x", (int) code.group().charAt(0)));
    }

    private void add(Difference difference) {
        if (found.size() < limit) {
            found.add(difference);
        }
    }

    private static List<Match> matches(SchemaCodec first, SchemaCodec second) {
        Map<Object, Integer> inFirst = new HashMap<>();
        for (int type = 0; type < first.size(); type++) {
            inFirst.put(first.type(type).id(), type);
            inFirst.put(first.type(type).name(), type);
        }
        List<Match> matches = new ArrayList<>();
        BitSet matched = new BitSet();
        for (int type = 0; type < second.size(); type++) {
            int other = inFirst.getOrDefault(
                    second.type(type).id(),
                    inFirst.getOrDefault(second.type(type).name(), -1));
            matches.add(match(other, type, second.schema(), second.type(type)));
            matched.set(other + 1);
        }
        for (int type = 0; type < first.size(); type++) {
            if (!matched.get(type + 1)) {
                matches.add(match(type, -1, first.schema(), first.type(type)));
            }
        }
        matches.sort(Comparator.comparingInt(Match::order));
        return matches;
    }

    private static Match match(int first, int second, Schema schema, TypeSchema type) {
        return new Match(
                first,
                second,
                schema.shortName(type),
                schema.writers().getOrDefault(type.name(), ""),
                List.copyOf(schema.writers().keySet()).indexOf(type.name()));
    }
}
