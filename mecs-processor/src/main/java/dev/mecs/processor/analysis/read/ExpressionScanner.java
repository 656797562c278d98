package dev.mecs.processor.analysis.read;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.InstanceOfTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.PatternTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.SwitchTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.tree.YieldTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.TreeScanner;
import dev.mecs.processor.analysis.ir.Member;
import dev.mecs.processor.analysis.ir.Operation;
import dev.mecs.processor.analysis.ir.Value;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * The base of {@link BodyScanner}: a tree scanner whose visits return the {@link Value} of each expression. It tracks
 * local variables through branches and loops.
 */
abstract class ExpressionScanner extends TreePathScanner<@Nullable Value, @Nullable Void> {
    /** Trees whose children may not run. */
    private static final Set<Tree.Kind> BRANCHES = EnumSet.of(
            Tree.Kind.IF,
            Tree.Kind.FOR_LOOP,
            Tree.Kind.ENHANCED_FOR_LOOP,
            Tree.Kind.WHILE_LOOP,
            Tree.Kind.SWITCH,
            Tree.Kind.SWITCH_EXPRESSION,
            Tree.Kind.TRY,
            Tree.Kind.CONDITIONAL_EXPRESSION);

    /** Trees that may run their assignments again, or leave after any of them. */
    private static final Set<Tree.Kind> LOOPS = EnumSet.of(
            Tree.Kind.FOR_LOOP,
            Tree.Kind.ENHANCED_FOR_LOOP,
            Tree.Kind.WHILE_LOOP,
            Tree.Kind.DO_WHILE_LOOP,
            Tree.Kind.LABELED_STATEMENT);

    static final Set<Tree.Kind> INCREMENTS = EnumSet.of(
            Tree.Kind.PREFIX_INCREMENT,
            Tree.Kind.PREFIX_DECREMENT,
            Tree.Kind.POSTFIX_INCREMENT,
            Tree.Kind.POSTFIX_DECREMENT);

    /** The field that holds the enclosing object. */
    static final Member OUTER = new Member(Member.OBJECT, "this$0", "");

    private final SourceReader reader;
    private final Variables variables;
    private final Map<Tree, Value> tested = new HashMap<>();
    private List<Value> yielded = new ArrayList<>();

    ExpressionScanner(SourceReader reader, Variables variables) {
        this.reader = reader;
        this.variables = variables;
    }

    @Override
    public @Nullable Value scan(@Nullable Tree tree, @Nullable Void unused) {
        if (tree == null) return null;
        Tree parent = getCurrentPath().getLeaf();
        Map<Element, Value> before = BRANCHES.contains(parent.getKind()) ? variables.copy() : Map.of();
        List<Element> carried = LOOPS.contains(tree.getKind()) ? startLoop(pathTo(tree)) : List.of();
        Value value = super.scan(tree, null);
        carried.forEach(variable -> variables.endLoop(variable, declaredType(variable)));
        variables.merge(before);
        if (value != null && tree.equals(subjectOf(parent))) tested.put(parent, value);
        if (parent instanceof ForLoopTree loop && loop.getInitializer().contains(tree)) {
            // A variable that the loop declares ends with it, so it needs no endLoop.
            startLoop(getCurrentPath());
        }
        return value;
    }

    /** Starts a loop, and returns the variables that it assigns and that no enclosing loop does. */
    private List<Element> startLoop(TreePath loop) {
        List<Element> carried = new ArrayList<>();
        new TreePathScanner<@Nullable Void, @Nullable Void>() {
            @Override
            public @Nullable Void visitAssignment(AssignmentTree tree, @Nullable Void unused) {
                Element variable = element(new TreePath(getCurrentPath(), tree.getVariable()));
                if (variable != null && variables.startLoop(variable, declaredType(variable))) carried.add(variable);
                return super.visitAssignment(tree, null);
            }
        }.scan(loop, null);
        return carried;
    }

    /** The expression that a tree matches against patterns. */
    private static @Nullable Tree subjectOf(Tree tree) {
        if (tree instanceof InstanceOfTree test) return test.getExpression();
        if (tree instanceof SwitchTree statement) return statement.getExpression();
        return tree instanceof SwitchExpressionTree expression ? expression.getExpression() : null;
    }

    /** What a pattern matches. The trees of record patterns are newer than the API that this is compiled against. */
    final Value matchedBy(TreePath pattern) {
        TreePath parent = pattern.getParentPath();
        if (subjectOf(parent.getLeaf()) != null) {
            return tested.getOrDefault(parent.getLeaf(), Value.unknown(""));
        }
        if (!parent.getLeaf().getKind().name().equals("DECONSTRUCTION_PATTERN")
                || !(reader.trees().getTypeMirror(parent) instanceof DeclaredType record)) {
            return matchedBy(parent);
        }
        List<Tree> nested = new ArrayList<>();
        parent.getLeaf()
                .accept(
                        new TreeScanner<@Nullable Void, @Nullable Void>() {
                            @Override
                            public @Nullable Void scan(Tree child, @Nullable Void unused) {
                                if (child instanceof PatternTree) nested.add(child);
                                return null;
                            }
                        },
                        null);
        Element component =
                ((TypeElement) record.asElement()).getRecordComponents().get(nested.indexOf(pattern.getLeaf()));
        String type = reader.descriptors().name(record);
        return new Value.Load(
                matchedBy(parent).as(type), reader.descriptors().member(component), declaredType(component));
    }

    /** The object that {@code this} or the nearest enclosing object of a class is. */
    final Value enclosing(@Nullable Element wanted) {
        Value value = variables.self();
        TreePath path = getCurrentPath();
        while (!(path.getLeaf() instanceof ClassTree)) path = path.getParentPath();
        TypeElement type = (TypeElement) element(path);
        while (type != null && wanted instanceof TypeElement target && !reader.isSubclass(type, target)) {
            type = classAround(type);
            if (type != null) {
                value = new Value.Load(value, OUTER, reader.descriptors().name(type));
            }
        }
        return value;
    }

    static @Nullable TypeElement classAround(Element element) {
        Element around = element.getEnclosingElement();
        return around == null ? null : around instanceof TypeElement type ? type : classAround(around);
    }

    @Override
    public Value visitLiteral(LiteralTree tree, @Nullable Void unused) {
        return constant(tree.getValue());
    }

    final Value constant(@Nullable Object constant) {
        if (constant instanceof Boolean flag) return new Value.Literal(flag ? 1 : 0);
        return constant instanceof String || constant instanceof Integer
                ? new Value.Literal(constant)
                : Value.unknown(type());
    }

    @Override
    public Value visitArrayAccess(ArrayAccessTree tree, @Nullable Void unused) {
        Value array = valueOf(tree.getExpression());
        scan(tree.getIndex(), null);
        return new Value.Load(array, null, type());
    }

    @Override
    public Value visitNewArray(NewArrayTree tree, @Nullable Void unused) {
        scan(tree.getDimensions(), null);
        List<Value> elements = tree.getInitializers() == null ? List.of() : valuesOf(tree.getInitializers());
        boolean empty = tree.getDimensions().isEmpty()
                ? elements.isEmpty()
                : tree.getDimensions().get(0) instanceof LiteralTree length
                        && length.getValue() instanceof Integer count
                        && count == 0;
        // An empty array cannot change, so it is not tracked.
        if (empty) return Value.unknown(type());
        for (int depth = tree.getDimensions().size() - 1; depth > 0; depth--) {
            elements = List.of(new Value.NewArray(elements, type().substring(depth), site(tree)));
        }
        return new Value.NewArray(elements, type(), site(tree));
    }

    @Override
    public Value visitTypeCast(TypeCastTree tree, @Nullable Void unused) {
        Value value = valueOf(tree.getExpression());
        return type().equals(Member.OBJECT) ? value : value.as(type());
    }

    @Override
    public @Nullable Value reduce(@Nullable Value first, @Nullable Value second) {
        return first == null ? second : second == null ? first : new Value.Computed(List.of(first, second), "");
    }

    @Override
    public @Nullable Value visitAnnotation(AnnotationTree tree, @Nullable Void unused) {
        return null;
    }

    @Override
    public @Nullable Value visitCase(CaseTree tree, @Nullable Void unused) {
        // A rule's expression is scanned last, and what is scanned last is reduced first.
        Value value = super.visitCase(tree, null);
        if (tree.getBody() instanceof ExpressionTree && value != null) {
            yielded.add(
                    value instanceof Value.Computed both && both.parts().size() == 2
                            ? both.parts().get(0)
                            : value);
        }
        return null;
    }

    @Override
    public @Nullable Value visitYield(YieldTree tree, @Nullable Void unused) {
        Value value = valueOf(tree.getValue());
        yielded.add(value);
        return null;
    }

    @Override
    public Value visitSwitchExpression(SwitchExpressionTree tree, @Nullable Void unused) {
        List<Value> outer = yielded;
        yielded = new ArrayList<>();
        super.visitSwitchExpression(tree, null);
        Value value = Value.anyOf(yielded, type());
        yielded = outer;
        return value;
    }

    @Override
    public Value visitConditionalExpression(ConditionalExpressionTree tree, @Nullable Void unused) {
        Value condition = valueOf(tree.getCondition());
        List<Value> branches = List.of(valueOf(tree.getTrueExpression()), valueOf(tree.getFalseExpression()));
        return type().isEmpty()
                ? new Value.Computed(List.of(condition, branches.get(0), branches.get(1)), "")
                : new Value.AnyOf(branches, type());
    }

    /** A member without a qualifier may be an enclosing object's. */
    final Value receiverOf(Element member) {
        return member.getModifiers().contains(Modifier.STATIC) ? Value.unknown("") : enclosing(classAround(member));
    }

    final void addArguments(ExecutableElement callee, List<Value> arguments, List<Value> operands) {
        if (Descriptors.takesOuter(callee)) {
            operands.add(enclosing(classAround(Objects.requireNonNull(classAround(callee)))));
        }
        int last = callee.getParameters().size() - 1;
        String array = callee.isVarArgs() ? declaredType(callee.getParameters().get(last)) : "";
        if (!callee.isVarArgs()
                || arguments.size() < last
                || (arguments.size() == last + 1 && isArrayOf(arguments.get(last), array))) {
            operands.addAll(arguments);
        } else {
            operands.addAll(arguments.subList(0, last));
            operands.add(new Value.NewArray(
                    arguments.subList(last, arguments.size()),
                    array,
                    site(getCurrentPath().getLeaf())));
        }
    }

    private static boolean isArrayOf(Value argument, String array) {
        return argument.type().equals(array)
                || argument.type().startsWith("[L")
                || argument.type().startsWith("[[");
    }

    final Value unresolved() {
        reader.noteError();
        return Value.unknown("");
    }

    abstract Operation.Site site(Tree tree);

    final List<Value> valuesOf(List<? extends ExpressionTree> trees) {
        return trees.stream().map(this::valueOf).toList();
    }

    final Value valueOf(ExpressionTree tree) {
        return typed(scan(tree, null), tree);
    }

    final Value typed(@Nullable Value value, ExpressionTree tree) {
        TypeMirror mirror = reader.trees().getTypeMirror(pathTo(tree));
        String type = reader.descriptors().name(mirror);
        Value typed = value == null ? Value.unknown(type) : value;
        if (mirror != null && mirror.getKind().isPrimitive()) {
            Value number = typed instanceof Value.FloatingPoint earlier ? earlier.number() : typed;
            return Value.ofType(number, reader.descriptors().descriptor(mirror));
        }
        return typed.type().isEmpty() && !type.isEmpty() ? typed.as(type) : typed;
    }

    final String declaredType(Element variable) {
        return reader.descriptors().name(variable.asType());
    }

    final String type() {
        return reader.descriptors().name(reader.trees().getTypeMirror(getCurrentPath()));
    }

    final String typeOf(Tree tree) {
        return reader.descriptors().name(reader.trees().getTypeMirror(pathTo(tree)));
    }

    final TreePath pathTo(Tree child) {
        return new TreePath(getCurrentPath(), child);
    }

    final @Nullable Element element(TreePath path) {
        return reader.trees().getElement(path);
    }
}
