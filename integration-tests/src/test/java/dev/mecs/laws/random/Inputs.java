package dev.mecs.laws.random;

import dev.mecs.laws.Dice;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Gives a system method random things to read, and folds them into its two hashes.
 *
 * <p>Games must settle, or nothing would be skipped. So a value from upstream feeds a into a and b into b, while one
 * from downstream, which closes a loop through {@code @Previous}, feeds only b into a. No field then depends on itself.
 */
final class Inputs {
    /**
     * What a system may read.
     *
     * @param upstream the parts that an earlier system writes, or none does
     * @param derived the resources that an earlier system builds
     */
    record Scope(List<Part> upstream, List<String> derived) {}

    private record Read(Part part, String annotations, boolean upstream) {
        boolean nullable() {
            return annotations.contains("@Maybe") || annotations.contains("@FromParent");
        }
    }

    private final Dice dice;
    private final MethodText method;
    private final Scope scope;
    private final Set<String> taken = new HashSet<>();

    Inputs(Dice dice, MethodText method, Scope scope) {
        this.dice = dice;
        this.method = method;
        this.scope = scope;
    }

    static String filter(Dice dice) {
        List<String> tags = dice.shuffled(Part.TAGS);
        return switch (dice.below(10)) {
            case 0 -> "@With(%s.class)".formatted(tags.get(0));
            case 1, 2 -> "@Without(%s.class)".formatted(tags.get(0));
            case 3 -> "@WithAny({%s.class, %s.class})".formatted(tags.get(0), tags.get(1));
            case 4 -> "@WithAny({%s.class, ChildOf.class}) @Without(%s.class)".formatted(tags.get(0), tags.get(1));
            default -> "";
        };
    }

    /** Few inputs are the rule: one that changes often would hide a wake-up that another missed. */
    void addSome(boolean perEntity) {
        for (int count = dice.pick(List.of(1, 1, 1, 2, 2, 3)); count > 0; count--) {
            if (perEntity) {
                addForEntity();
            } else {
                addForTick();
            }
        }
        // A system that notes its thread is never skipped, and so tests no rule of skipping. One with a single
        // input tests those best, so it never does.
        String height = taken.size() > 1 ? "heightNotingThread" : "height";
        if (dice.oneIn(3)) method.add("a = %s.%s(a);", method.parameter("@Resource Terrain"), height);
        if (dice.oneIn(5)) method.add("a = %s.scramble(a);", method.parameter("@Scratch Memo"));
    }

    private void addForEntity() {
        switch (dice.below(13)) {
            case 12 -> search(3);
            case 0, 1, 2 -> parameter(choose(Part.VALUES, ""));
            case 3 -> parameter(choose(Part.VALUES, "@Maybe "));
            case 4, 5 -> parameter(choose(Part.VALUES, "@FromParent "));
            case 6, 7 -> lookUp(link(), filter(dice), members());
            case 8 -> iterate(3);
            case 9 -> count();
            default -> shared();
        }
    }

    private void addForTick() {
        switch (dice.below(7)) {
            case 6 -> search(Integer.MAX_VALUE);
            case 0, 1 -> iterate(Integer.MAX_VALUE);
            case 2 -> count();
            case 3 -> lookUp(method.parameter("FocusReader") + ".to()", filter(dice), members());
            default -> shared();
        }
    }

    /** Reads from the parent the part that the method writes, so that it runs by depth. */
    void addParent(Part written) {
        parameter(new Read(written, "@FromParent ", true));
    }

    /** Looks up the part that the method writes, on the entities that its own {@code @With(tag)} leaves out. */
    void addExcluded(Part written, String tag) {
        lookUp(link(), "@Without(" + tag + ".class)", List.of(new Read(written, "", false)));
    }

    private void shared() {
        if (scope.derived().isEmpty() || dice.oneIn(3)) {
            parameter(choose(Part.SINGLETONS, ""));
        } else {
            String resource = method.parameter("@Resource " + dice.pick(scope.derived()));
            method.add("a = mix(a, %s.a);\nb = mix(b, %<s.b);", resource);
        }
    }

    private Read choose(List<Part> parts, String annotation) {
        List<Part> upstream = parts.stream().filter(scope.upstream()::contains).toList();
        if (!dice.oneIn(3)) return new Read(dice.pick(upstream), annotation, true);
        Part part = dice.pick(parts);
        return new Read(part, annotation + "@Previous ", upstream.contains(part));
    }

    private void parameter(Read read) {
        if (taken.add(read.annotations().replace("@Maybe ", "") + read.part().name())) {
            method.add(
                    "%s",
                    fold(read, method.parameter(read.annotations() + read.part().readType(dice))));
        }
    }

    private static String fold(Read read, String accessor) {
        String guard = read.nullable() ? accessor + " == null ? -1 : " : "";
        String a = guard + read.part().a().read(accessor);
        String b = guard + read.part().b().read(accessor);
        return read.upstream() ? "a = mix(a, %s);\nb = mix(b, %s);".formatted(a, b) : "a = mix(a, %s);".formatted(b);
    }

    private String link() {
        String type = dice.pick(List.of("Aim", "Aim", "Keeps", "Follows", "ChildOf"));
        return method.parameter(type + "Reader") + (type.equals("ChildOf") ? ".parent()" : ".to()");
    }

    private List<Read> members() {
        Read first = choose(Part.VALUES, dice.oneIn(8) ? "@FromParent " : "");
        Read second = choose(Part.VALUES, dice.pick(List.of("", "@Maybe ", "@FromParent ")));
        return dice.oneIn(3) && second.part() != first.part() ? List.of(first, second) : List.of(first);
    }

    private MethodText.Query query(String filter, List<Read> reads) {
        List<String> members = new ArrayList<>(List.of("Entity entity();"));
        reads.forEach(read ->
                members.add("%s%s %s;".formatted(read.annotations(), read.part().readType(dice), member(read))));
        return method.query(filter, members);
    }

    private static String member(Read read) {
        return read.part().name().toLowerCase(Locale.ROOT) + "()";
    }

    private static String foldAll(List<Read> reads, String row) {
        return reads.stream()
                .map(read -> fold(read, row + "." + member(read)))
                .collect(Collectors.joining("\n"))
                .indent(4);
    }

    private void lookUp(String entity, String filter, List<Read> reads) {
        MethodText.Query query = query(filter, reads);
        String row = method.variable();
        method.add("%s %s = %s.findOrNull(%s);", query.type(), row, query.parameter(), entity);
        method.add("if (%s != null) {\n%s}", row, foldAll(reads, row));
    }

    /** The hashes depend on the order of rows, so a row that only moves changes them. */
    private void iterate(int limit) {
        List<Read> reads = members();
        MethodText.Query query = query(filter(dice), reads);
        String row = method.variable();
        String seen = method.variable();
        method.add("int %s = 0;\nfor (%s %s : %s) {", seen, query.type(), row, query.parameter());
        method.add("%s    a = mix(a, %s.entity().index());", foldAll(reads, row), row);
        method.add("    if (++%s == %d) break;\n}", seen, limit);
    }

    /** What is found depends on b, so it feeds only a. A place is both fields, so it must come from upstream. */
    private void search(int limit) {
        Read read = choose(Part.VALUES, "");
        String name = read.part().name();
        String filter = filter(dice);
        List<Read> reads = List.of(read);
        String results = "";
        if (name.equals("Floats") && read.upstream()) {
            results = ".within(a, 1, 2)";
        } else if (name.equals("Ints") || name.equals("Narrow")) {
            results = ".where(%s.class, 1)".formatted(name);
            if (dice.oneIn(2)) {
                filter = "@With(%s.class)".formatted(name);
                reads = List.of();
            }
        } else if (!name.equals("Sized")) {
            filter += " @OrderBy(value = %s.class, field = \"%s\")"
                    .formatted(name, name.equals("Nested") ? "pair.b" : "b");
        }
        MethodText.Query query = query(filter, reads);
        String row = method.variable();
        String seen = method.variable();
        method.add("int %s = 0;", seen);
        method.add("for (%s %s : %s%s) {", query.type(), row, query.parameter(), results);
        method.add("    a = mix(a, %s.entity().index());", row);
        method.add("    if (++%s == %d) break;\n}", seen, limit);
    }

    private void count() {
        String filter = "@With(%s.class)"
                .formatted(dice.pick(
                        dice.oneIn(2)
                                ? Part.TAGS
                                : Part.VALUES.stream().map(Part::name).toList()));
        method.add("a = mix(a, %s.count());", query(filter, List.of()).parameter());
    }
}
