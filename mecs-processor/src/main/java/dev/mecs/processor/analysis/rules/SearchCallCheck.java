package dev.mecs.processor.analysis.rules;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import dev.mecs.diagnostics.Code;
import dev.mecs.processor.analysis.ir.Member;
import dev.mecs.processor.analysis.ir.Operation;
import dev.mecs.processor.analysis.read.TreeCheck;
import dev.mecs.processor.model.ClassRef;
import dev.mecs.processor.model.Compilation;
import dev.mecs.processor.model.MethodModel;
import dev.mecs.processor.model.QueryModel;
import dev.mecs.processor.model.RecordModel;
import dev.mecs.processor.model.Shape;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * Reports a call of {@code within}, {@code nearestOrNull} or {@code where} that its query cannot answer (MECS016). It
 * goes by static types, so a call in generic code is left to the runtime.
 */
public final class SearchCallCheck implements TreeCheck {
    private static final Set<String> SEARCHES = Set.of("within", "nearestOrNull", "where");
    private static final String ENTITY = ClassRef.API + ".Entity";
    private static final String INTEGER = "an integer";

    /**
     * A call, by canonical names.
     *
     * @param component for {@code where}, what it names, if that is known
     * @param key what it looks for: {@link #INTEGER} or a class. It is null for an enum that is not known
     */
    private record Call(
            Operation.Site site,
            String method,
            String query,
            int arguments,
            @Nullable String component,
            @Nullable String key) {}

    private final Trees trees;
    private final List<Call> calls = new ArrayList<>();

    public SearchCallCheck(ProcessingEnvironment javac) {
        trees = Trees.instance(javac);
    }

    @Override
    public void onCall(TreePath path, Member target, Function<Tree, Operation.Site> sites) {
        MethodInvocationTree call = (MethodInvocationTree) path.getLeaf();
        if (!target.owner().equals(Member.RUNTIME + "EntityQuery")
                || !SEARCHES.contains(target.name())
                || !(call.getMethodSelect() instanceof MemberSelectTree select)
                || ArgumentKindCheck.mayExpectException(path)) {
            return;
        }
        String query = typeArgumentOf(typeOf(path, select.getExpression()));
        List<? extends ExpressionTree> arguments = call.getArguments();
        boolean where = target.name().equals("where");
        if (query != null) {
            calls.add(new Call(
                    sites.apply(call),
                    target.name(),
                    query,
                    arguments.size(),
                    where ? typeArgumentOf(typeOf(path, arguments.get(0))) : null,
                    where ? keyOf(target, typeOf(path, arguments.get(1))) : null));
        }
    }

    private @Nullable TypeMirror typeOf(TreePath call, ExpressionTree part) {
        return trees.getTypeMirror(new TreePath(call, part));
    }

    private static @Nullable String typeArgumentOf(@Nullable TypeMirror type) {
        return type instanceof DeclaredType generic
                        && generic.getTypeArguments().size() == 1
                        && generic.getTypeArguments().get(0) instanceof DeclaredType argument
                ? nameOf(argument)
                : null;
    }

    private static String nameOf(DeclaredType type) {
        return ((TypeElement) type.asElement()).getQualifiedName().toString();
    }

    private static @Nullable String keyOf(Member overload, @Nullable TypeMirror given) {
        if (overload.descriptor().contains(";J)")) return INTEGER;
        if (overload.descriptor().contains(Member.ENTITY + ";)")) return ENTITY;
        return given instanceof DeclaredType type && type.asElement().getKind() == ElementKind.ENUM
                ? nameOf(type)
                : null;
    }

    public List<LocalFinding> findings(Compilation compilation) {
        if (calls.isEmpty()) {
            return List.of();
        }
        Map<String, QueryModel> queries = new HashMap<>();
        Stream.of(
                        compilation.types().stream(),
                        compilation.gamesAndViews().stream().flatMap(game -> game.types().stream()),
                        compilation
                                .allModules()
                                .flatMap(module -> module.methods().stream())
                                .flatMap(MethodModel::types))
                .flatMap(Function.identity())
                .filter(QueryModel.class::isInstance)
                .forEach(query -> queries.put(query.type().canonicalName(), (QueryModel) query));
        List<LocalFinding> findings = new ArrayList<>();
        for (Call call : calls) {
            QueryModel query = queries.get(call.query);
            // A component that broke a rule has lost its marks.
            if (query != null && query.signature().required().allMatch(RecordModel::valid)) {
                (call.method.equals("where") ? checkKey(call, query) : checkPlace(call, query))
                        .ifPresent(findings::add);
            }
        }
        return findings;
    }

    private static Optional<LocalFinding> checkPlace(Call call, QueryModel query) {
        String name = query.type().simpleName();
        if (query.coordinates().isEmpty()) {
            return finding(
                    call,
                    name + ", which reads no @Coordinates component.",
                    "Mark the position @Coordinates, and give " + name
                            + " a method that reads it, without @Maybe or @FromParent.");
        }
        RecordModel position = query.coordinates().get(0);
        int dimensions = position.marks().coordinates().size();
        return dimensions == call.arguments - 1
                ? Optional.empty()
                : finding(
                        call,
                        name + " with " + (call.arguments - 1) + " coordinates, but " + position.name() + " has "
                                + dimensions + ".",
                        "Give " + (dimensions == 2 ? "x and y" : "x, y and z")
                                + ", and then the radius; or change the dimensions of its @Coordinates.");
    }

    private static Optional<LocalFinding> checkKey(Call call, QueryModel query) {
        if (call.component == null) {
            return Optional.empty();
        }
        String search = query.type().simpleName() + " with " + simple(call.component);
        RecordModel component = query.signature()
                .required()
                .filter(required -> required.type().canonicalName().equals(call.component))
                .findFirst()
                .orElse(null);
        if (component == null) {
            return finding(
                    call,
                    search + ", which that query does not require.",
                    "Name a component that " + query.type().simpleName()
                            + " reads without @Maybe, or has in its @With.");
        }
        Shape.Single field = component.key();
        if (field == null) {
            return finding(
                    call,
                    search + ", which has no @Indexed field.",
                    "Mark one of its integer, enum or Entity fields @Indexed.");
        }
        String needed = field instanceof Shape.Constant constant
                ? constant.type().canonicalName()
                : field instanceof Shape.Handle ? ENTITY : INTEGER;
        return needed.equals(call.key) || (call.key == null && field instanceof Shape.Constant)
                ? Optional.empty()
                : finding(
                        call,
                        search + " and " + describe(call.key) + ", but " + component.name() + "."
                                + field.column().path() + " is " + describe(needed) + ".",
                        "Give " + describe(needed) + ".");
    }

    private static String describe(@Nullable String key) {
        if (key == null) return "an enum constant";
        return key.equals(INTEGER) ? INTEGER : key.equals(ENTITY) ? "an Entity" : "a constant of " + simple(key);
    }

    private static String simple(String canonicalName) {
        return canonicalName.substring(canonicalName.lastIndexOf('.') + 1);
    }

    private static Optional<LocalFinding> finding(Call call, String problem, String fix) {
        return Optional.of(LocalFinding.at(call.site, Code.MECS016, "calls " + call.method + " on " + problem, fix));
    }
}
