package dev.mecs.processor.javac;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Traces a value back through variables, calls and fields, to the places that may have made it. */
final class Origins {
    /** Deeper than this, a value counts as unknown. It bounds the stack, whatever the program. */
    private static final int MAX_DEPTH = 100;

    private static final Pattern VIEW =
            Pattern.compile("keySet|values|entrySet|(unmodifiable|synchronized|checked)(Collection|Set|Map)"
                    + "|newSetFromMap|requireNonNull");
    private static final Pattern TAKES_OUT = Pattern.compile("get|getOrDefault|computeIfAbsent|remove");
    private static final Pattern PUTS_IN = Pattern.compile("add|set|put|putIfAbsent|computeIfAbsent");

    private final Program program;
    private final CallGraph graph;
    private final Map<Member, List<Use>> usesByField = new HashMap<>();
    private final Set<String> indexed = new HashSet<>();

    /**
     * Where a value may have been made.
     *
     * @param route the reached calls that handed it down as an argument, outermost first
     */
    record Origin(Value value, List<Use> route) {}

    /** The call through which a search entered a method, so that it leaves through the same one. */
    private record Entered(
            Use call, MethodCode method, @Nullable Entered outer) {}

    Origins(Program program, CallGraph graph) {
        this.program = program;
        this.graph = graph;
        program.own().forEach(this::index);
    }

    /** Each origin is the result of a constructor, a lambda or the JDK, or a value of which only the type is known. */
    List<Value> of(Value value) {
        return withRoutes(value).stream().map(Origin::value).toList();
    }

    /** The same, with how each got there. */
    List<Origin> withRoutes(Value value) {
        return new Search().from(value, false);
    }

    /** The origins where a parameter may come from any caller, reached or not. */
    List<Value> anywhere(Value value) {
        return new Search().from(value, true).stream().map(Origin::value).toList();
    }

    static @Nullable Member fieldOf(Value value) {
        if (value instanceof Value.Held held) return held.field();
        return value instanceof Value.Result result && result.use().kind() == Use.Kind.READ_STATIC
                ? result.use().target()
                : null;
    }

    /** The stores into a field, and the calls on what it holds, in the project and in the class that declares it. */
    private Stream<Use> usesOf(Member field) {
        return program.field(field).map(ClassCode.FieldCode::id).stream().flatMap(id -> {
            program.find(id.owner()).ifPresent(this::index);
            return usesByField.getOrDefault(id, List.of()).stream();
        });
    }

    private void index(ClassCode code) {
        if (indexed.add(code.name())) {
            code.uses()
                    .forEach(use -> Optional.ofNullable(use.isCall() ? fieldOf(use.operand(0)) : use.target())
                            .flatMap(program::field)
                            .ifPresent(field -> usesByField
                                    .computeIfAbsent(field.id(), key -> new ArrayList<>())
                                    .add(use)));
        }
    }

    private static Value last(Use use) {
        return use.operand(Math.max(0, use.operands().size() - 1));
    }

    private final class Search {
        private final List<Origin> found = new ArrayList<>();
        private final Deque<Use> route = new ArrayDeque<>();
        private final Set<Value> seen = Value.newSet();

        List<Origin> from(Value value, boolean anyCaller) {
            trace(value, null, anyCaller, 0);
            return found;
        }

        /** Once through a field, {@code anyCaller} holds: what the host stores there, the simulation reads. */
        private void trace(Value value, @Nullable Entered entered, boolean anyCaller, int depth) {
            if (depth > MAX_DEPTH || !seen.add(value)) {
                return;
            }
            Member field = fieldOf(value);
            if (value instanceof Value.Parameter parameter) {
                traceParameter(parameter, entered, anyCaller, depth);
            } else if (value instanceof Value.AnyOf) {
                value.parts().forEach(part -> trace(part, entered, anyCaller, depth + 1));
            } else if (field != null) {
                traceStored(value, stored(field), depth);
            } else if (value instanceof Value.Result result
                    && result.use().kind() != Use.Kind.NEW
                    && !result.use().isLambda()) {
                traceCall(result, entered, anyCaller, depth);
            } else {
                end(value);
            }
        }

        private void end(Value value) {
            found.add(new Origin(value, List.copyOf(route)));
        }

        private void traceParameter(
                Value.Parameter parameter, @Nullable Entered entered, boolean anyCaller, int depth) {
            if (entered != null && entered.method().equals(parameter.method())) {
                trace(entered.call().operand(parameter.index()), entered.outer(), anyCaller, depth + 1);
                return;
            }
            List<Use> calls = graph.callers(parameter.method()).stream()
                    .filter(call -> (anyCaller || graph.reaches(call))
                            && parameter.index() < call.operands().size())
                    .toList();
            if (calls.isEmpty()) end(parameter);
            for (Use call : calls) {
                if (!anyCaller) route.push(call);
                trace(call.operand(parameter.index()), null, anyCaller, depth + 1);
                if (!anyCaller) route.pop();
            }
        }

        /** A field of a generic holder has all kinds of things in it, so it tells nothing about one. */
        private List<Value> stored(Member field) {
            boolean generic = field.descriptor().equals("Ljava/lang/Object;");
            return usesOf(field)
                    .filter(use -> use.kind() == Use.Kind.WRITE_STATIC || (use.kind() == Use.Kind.STORE && !generic))
                    .map(Origins::last)
                    .toList();
        }

        private void traceStored(Value value, List<Value> stored, int depth) {
            if (stored.isEmpty()) end(value);
            stored.forEach(source -> trace(source, null, true, depth + 1));
        }

        private void traceCall(Value.Result result, @Nullable Entered entered, boolean anyCaller, int depth) {
            Use call = result.use();
            Member container = fieldOf(call.operand(0));
            if (program.inJdk(call).isEmpty()) {
                List<MethodCode> targets = graph.targets(call);
                if (targets.stream().allMatch(target -> target.returned().isEmpty())) end(result);
                targets.forEach(target -> target.returned()
                        .forEach(value -> trace(value, new Entered(call, target, entered), anyCaller, depth + 1)));
            } else if (VIEW.matcher(call.name()).matches()) {
                trace(call.operand(0), entered, anyCaller, depth + 1);
            } else if (container != null && TAKES_OUT.matcher(call.name()).matches()) {
                traceStored(
                        result,
                        usesOf(container)
                                .filter(use -> use.isCall()
                                        && PUTS_IN.matcher(use.name()).matches())
                                .flatMap(use ->
                                        use.name().equals("computeIfAbsent") ? madeBy(last(use)) : Stream.of(last(use)))
                                .toList(),
                        depth);
            } else {
                end(result);
            }
        }

        private Stream<Value> madeBy(Value function) {
            return function instanceof Value.Result lambda
                    ? graph.targets(lambda.use()).stream().flatMap(body -> body.returned().stream())
                    : Stream.empty();
        }
    }
}
