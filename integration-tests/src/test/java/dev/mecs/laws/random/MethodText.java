package dev.mecs.laws.random;

import dev.mecs.laws.Dice;
import dev.mecs.laws.parts.Parts.Term;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The source of one game method and its queries. Its body starts with two hashes, {@code a} and {@code b}. */
final class MethodText {
    final int id;

    private final String name;
    private final List<String> annotations = new ArrayList<>();
    private final Map<String, String> typesByParameter = new LinkedHashMap<>();
    private final List<String> statements = new ArrayList<>();
    private final List<String> queries = new ArrayList<>();
    private int variables;

    MethodText(String name, int id) {
        this.name = name;
        this.id = id;
    }

    void annotate(String annotation) {
        if (!annotation.isEmpty()) annotations.add(annotation);
    }

    /** At times, lets it run only in some seasons. */
    void maybeWhen(Dice dice, String reader) {
        if (!dice.oneIn(4)) return;
        List<Term> terms = dice.shuffled(List.of(Term.values()));
        List<Term> on = terms.subList(0, 2 + dice.below(2));
        annotate(on.stream()
                .map(term -> '"' + term.name() + '"')
                .collect(Collectors.joining(", ", "@When(value = Season.class, is = {", "})")));
        // Reading the season wakes a system whenever it comes on, which would hide a change that it missed. So only
        // some check that they run in the right one.
        if (dice.oneIn(3)) {
            for (Term off : terms.subList(on.size(), terms.size())) {
                add("if (%s.term() == Term.%s) throw new AssertionError(\"It is off.\");", parameter(reader), off);
            }
        }
    }

    String variable() {
        return "v" + variables++;
    }

    /** The name of the parameter of this annotated type, which is added if the method lacks it. */
    String parameter(String type) {
        for (Map.Entry<String, String> parameter : typesByParameter.entrySet()) {
            if (parameter.getValue().equals(type)) return parameter.getKey();
        }
        String variable = variable();
        typesByParameter.put(variable, type);
        return variable;
    }

    /** Declares a query and takes it as a parameter. */
    Query query(String filter, List<String> members) {
        String type = "Q" + id + "n" + queries.size();
        queries.add("@Query %s\ninterface %s {\n    %s\n}\n".formatted(filter, type, String.join("\n    ", members)));
        return new Query(type, parameter("EntityQuery<" + type + ">"));
    }

    record Query(String type, String parameter) {}

    void add(String format, Object... arguments) {
        statements.add(format.formatted(arguments));
    }

    String queries() {
        return String.join("", queries);
    }

    String method() {
        String parameters = typesByParameter.entrySet().stream()
                .map(parameter -> parameter.getValue() + " " + parameter.getKey())
                .collect(Collectors.joining(", "));
        return "%s\nstatic void %s(%s) {\n    int a = %d;\n    int b = %d;\n%s}\n"
                .formatted(
                        String.join(" ", annotations),
                        name,
                        parameters,
                        id,
                        id + 1,
                        String.join("\n", statements).indent(4));
    }
}
