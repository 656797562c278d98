package dev.mecs.processor.analysis.rules.determinism;

import dev.mecs.diagnostics.graph.Reachable;
import dev.mecs.processor.analysis.callgraph.HeapObject;
import dev.mecs.processor.analysis.ir.Member;
import dev.mecs.processor.analysis.ir.MethodCode;
import dev.mecs.processor.analysis.ir.Operation;
import dev.mecs.processor.analysis.ir.Value;
import dev.mecs.processor.analysis.read.Program;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Decides whether a sort gives the same result for every input order, which holds if no two elements tie. That is
 * assumed when the comparator looks at the whole element, or at every field of it.
 */
final class TotalOrder {
    private static final String WHOLE = "this";
    private static final Pattern NATURAL = Pattern.compile(
            "java/util/((Comparator|Collections)\\.(natural|reverse)Order\\(\\)|function/Function\\.identity)");

    private final Program program;

    TotalOrder(Program program) {
        this.program = program;
    }

    /** With no comparator, the order is the natural one. Strings and numbers are not among the elements. */
    boolean holds(List<HeapObject> comparators, List<HeapObject> elements) {
        return comparators.isEmpty()
                ? isTotal(Set.of(WHOLE), elements)
                : comparators.stream().allMatch(comparator -> isTotal(keysOf(comparator), elements));
    }

    private boolean isTotal(Set<String> keys, List<HeapObject> elements) {
        return elements.isEmpty()
                ? keys.contains(WHOLE)
                : elements.stream().allMatch(element -> identifies(keys, element.type));
    }

    private boolean identifies(Set<String> keys, String type) {
        if (program.is(type, "java/util/Map$Entry")) return keys.contains("key");
        if (program.isEnum(type)) return !Collections.disjoint(keys, Set.of(WHOLE, "ordinal", "name"));
        if (type.equals(Member.ENTITY)) return !Collections.disjoint(keys, Set.of(WHOLE, "index", "toBits"));
        if (program.find(type).isEmpty()) return keys.contains(WHOLE);
        Set<String> compared = new HashSet<>(keys);
        if (keys.contains(WHOLE)) {
            program.find(type).stream()
                    .flatMap(code -> code.methods().values().stream())
                    .filter(method -> method.id().name().equals("compareTo"))
                    .forEach(method -> compared.addAll(keysOf(method)));
        }
        return program.fieldsOf(type).stream().map(Member::name).allMatch(compared::contains);
    }

    private Set<String> keysOf(HeapObject comparator) {
        Set<String> keys = new HashSet<>();
        for (HeapObject part : Reachable.from(Stream.of(comparator), TotalOrder::partsOf)) {
            Operation made = part.madeBy;
            if (made == null) continue;
            if (part.isMadeBy(NATURAL) || made.name().matches("compare(To)?|(int|long|float|double)Value")) {
                keys.add(WHOLE);
            } else if (made.name().equals("comparingByKey")) {
                keys.add("key");
            } else if (made.name().startsWith("lambda$")) {
                program.resolve(made.target()).ifPresent(body -> keys.addAll(keysOf(body)));
            } else if (part.kind == HeapObject.Kind.FUNCTION) {
                keys.add(property(made.name()));
            }
        }
        return keys;
    }

    /** In {@code comparing(key, order)}, the second orders keys and says nothing about the elements. */
    private static Stream<HeapObject> partsOf(HeapObject comparator) {
        boolean ordersKeys = comparator.madeBy != null
                && comparator.madeBy.target().parameterTypes().size() == 2;
        return comparator.in(HeapObject.FUNCTIONS).filter(part -> !ordersKeys || !part.isMadeBy(NATURAL));
    }

    private Set<String> keysOf(MethodCode body) {
        Stream<Value> compared = body.operations().stream()
                .filter(operation -> operation.name().matches("compare(To)?"))
                .map(operation -> operation.operand(0));
        return Stream.concat(compared, body.returned().stream())
                .flatMap(value -> keyOf(value).stream())
                .collect(Collectors.toSet());
    }

    /** The property of a parameter that a value is, with nothing computed from it. */
    private static Optional<String> keyOf(Value value) {
        if (value instanceof Value.FloatingPoint number) return keyOf(number.number());
        if (value instanceof Value.Parameter) return Optional.of(WHOLE);
        if (value instanceof Value.Load held && held.field() != null && held.holder() instanceof Value.Parameter) {
            return Optional.of(held.field().name());
        }
        if (!(value instanceof Value.Result result)
                || result.operation().operands().size() != 1) return Optional.empty();
        Operation call = result.operation();
        Optional<String> inner = keyOf(call.operand(0));
        boolean converts = call.target().owner().startsWith("java/lang/")
                && call.name().matches("valueOf|(int|long|float|double)Value");
        return converts ? inner : inner.filter(WHOLE::equals).map(whole -> property(call.name()));
    }

    private static String property(String accessor) {
        String name = accessor.replaceFirst("^(get|is)(?=[A-Z])", "");
        return Character.toLowerCase(name.charAt(0)) + name.substring(1);
    }
}
