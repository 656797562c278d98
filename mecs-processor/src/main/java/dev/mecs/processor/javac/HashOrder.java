package dev.mecs.processor.javac;

import dev.mecs.diagnostics.Code;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds code that sees the order of a hash collection. Lookups, and iterations that are sorted or only counted, pass.
 */
final class HashOrder {
    private static final List<String> HASHED = Stream.of(
                    "HashMap",
                    "HashSet",
                    "IdentityHashMap",
                    "WeakHashMap",
                    "Hashtable",
                    "concurrent/ConcurrentHashMap",
                    "concurrent/ConcurrentHashMap$KeySetView")
            .map(name -> "java/util/" + name)
            .toList();
    private static final List<String> IN_INSERTION_ORDER = Stream.of(
                    "List", "Deque", "LinkedHashMap", "LinkedHashSet", "concurrent/CopyOnWriteArraySet")
            .map(name -> "java/util/" + name)
            .toList();

    /** With no element or one, there is only one order. */
    private static final Pattern FACTORY = Pattern.compile(
            "java/util/(Set\\.of\\((\\[|(L[^;]+;){2})|Map\\.of\\((L[^;]+;){4}|(Set|Map)\\.(copyOf|ofEntries)\\()");

    private static final Pattern COLLECTOR = Pattern.compile("java/util/stream/Collectors\\."
            + "(to(Unmodifiable)?Set|to(Unmodifiable|Concurrent)?Map|groupingBy(Concurrent)?)\\((?!.*Supplier)");
    private static final Pattern ITERATES =
            Pattern.compile("iterator|forEach|stream|spliterator|toArray|toString|keys|elements");
    private static final Pattern COPIES =
            Pattern.compile("java/(util/List\\.copyOf|lang/String\\.join|util/Collections\\.enumeration)");
    private static final Pattern PASSES_ON =
            Pattern.compile("filter|map|mapTo\\w+|flatMap\\w*|boxed|distinct|toList|toArray|collect|stream|<init>");
    private static final Pattern HIDES_ORDER = Pattern.compile(".*\\.(sort|sorted|count|(any|all|none)Match)"
            + "|java/util/stream/((Int|Long)Stream\\.sum|(Int|Long|Double)Stream\\.(min|max))");

    private final Program program;
    private final CallGraph graph;
    private final Origins origins;

    HashOrder(Program program, CallGraph graph) {
        this.program = program;
        this.graph = graph;
        origins = graph.origins();
    }

    Optional<Offence> check(Step step) {
        Use use = step.use();
        // A class of the user's inherits the JDK's way to iterate, but not its order, unless it extends a hashed one.
        boolean inJdk = use.isCall()
                && (program.jdk().has(use.target().owner())
                        || isHashed(use.target().owner()));
        return (inJdk ? program.inJdk(use) : Optional.<Member>empty())
                .flatMap(target -> iterated(use, target)).stream()
                        .flatMap(collection -> origins.withRoutes(collection).stream())
                        .flatMap(origin -> describe(origin.value()).map(kind -> offence(step, origin, kind)).stream())
                        .filter(offence -> !isOrderHidden(use) && !JdkCalls.isForAnException(program, offence.step()))
                        .findFirst();
    }

    private Offence offence(Step step, Origins.Origin origin, String kind) {
        String made = origin.value() instanceof Value.Result result
                ? "It comes from " + Step.describe(result.use()) + ". "
                : "";
        return new Offence(
                graph.through(origin.route(), step),
                "the iteration order of " + kind + " (" + how(step.use()) + ")",
                "it differs between runs or versions of the JDK",
                made + "Use a LinkedHashMap, LinkedHashSet, TreeMap, EnumMap or List, or sort the elements first."
                        + " Lookups in a hash collection are fine.");
    }

    private boolean isHashed(String type) {
        return !keepsOrder(type) && HASHED.stream().anyMatch(hashed -> program.is(type, hashed));
    }

    /** The call, with the view that it is made on, as in "keySet().iterator()". */
    private static String how(Use use) {
        String view =
                use.operand(0) instanceof Value.Result result && result.use().kind() == Use.Kind.VIRTUAL
                        ? result.use().name() + "()."
                        : "";
        return use.kind() == Use.Kind.VIRTUAL
                ? view + use.name() + "()"
                : use.target().label();
    }

    private Optional<Value> iterated(Use use, Member target) {
        if (use.kind() == Use.Kind.VIRTUAL && ITERATES.matcher(use.name()).matches()) {
            boolean mayBeHashed =
                    program.is(target.owner(), "java/lang/Iterable") || program.is(target.owner(), "java/util/Map");
            return mayBeHashed ? Optional.of(use.operand(0)) : Optional.empty();
        }
        boolean copies = use.kind() == Use.Kind.NEW
                ? keepsOrder(target.owner()) && target.descriptor().startsWith("(Ljava/util/")
                : use.kind() == Use.Kind.CALL
                        ? COPIES.matcher(target.owner() + "." + use.name()).matches()
                        : (use.name().equals("addAll") || use.name().equals("putAll"))
                                && origins.of(use.operand(0)).stream()
                                        .map(Value::type)
                                        .anyMatch(this::keepsOrder);
        return copies && !use.isLambda()
                ? Optional.of(use.operand(use.operands().size() - 1))
                : Optional.empty();
    }

    private boolean keepsOrder(String type) {
        return IN_INSERTION_ORDER.stream().anyMatch(ordered -> program.is(type, ordered));
    }

    /** What to call the origin, if it is a hash collection. */
    private Optional<String> describe(Value origin) {
        if (origin instanceof Value.Result result) {
            Use made = result.use();
            if (made.lifts(Code.MECS008)) return Optional.empty();
            if (matches(FACTORY, made)) return Optional.of(made.target().label());
            if (made.name().equals("collect")
                    && made.operand(1) instanceof Value.Result collector
                    && matches(COLLECTOR, collector.use())) {
                return Optional.of(collector.use().target().label());
            }
        }
        return Optional.of(origin.type())
                .filter(this::isHashed)
                .map(type -> (Member.simpleName(type).matches("[AEIO].*") ? "an " : "a ") + Member.simpleName(type));
    }

    private static boolean matches(Pattern pattern, Use use) {
        return pattern.matcher(use.target().owner() + "." + use.target().key()).lookingAt();
    }

    /** Whether the same method goes on to sort what it got, or to reduce it to something that no order changes. */
    private boolean isOrderHidden(Use iteration) {
        List<Use> uses = iteration.method().uses();
        return uses.subList(uses.indexOf(iteration) + 1, uses.size()).stream()
                .filter(later -> HIDES_ORDER
                                .matcher(later.target().owner() + "." + later.name())
                                .matches()
                        || (later.name().equals("collect")
                                && later.operand(1) instanceof Value.Result collector
                                && collector.use().name().endsWith("Set")))
                .anyMatch(later -> derives(later.operand(0), iteration));
    }

    @SuppressWarnings("ReferenceEquality")
    private static boolean derives(Value value, Use iteration) {
        Value filled = iteration.name().equals("addAll") ? iteration.operand(0) : null;
        Member field = Origins.fieldOf(value);
        if (filled != null && (value == filled || (field != null && field.equals(Origins.fieldOf(filled))))) {
            return true;
        }
        return value instanceof Value.Result result
                && (result.use().equals(iteration)
                        || (PASSES_ON.matcher(result.use().name()).matches()
                                && derives(result.use().operand(0), iteration)));
    }
}
