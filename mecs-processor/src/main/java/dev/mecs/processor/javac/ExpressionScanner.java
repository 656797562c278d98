package dev.mecs.processor.javac;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.AssertTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.YieldTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import org.jspecify.annotations.Nullable;

/** Scans a body so that each visit gives the value of its expression, and follows values through branches. */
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

    private final SourceReader reader;
    private final Variables variables;
    private List<Value> yielded = new ArrayList<>();

    ExpressionScanner(SourceReader reader, Variables variables) {
        this.reader = reader;
        this.variables = variables;
    }

    @Override
    public @Nullable Value scan(@Nullable Tree tree, @Nullable Void unused) {
        if (tree == null || !BRANCHES.contains(getCurrentPath().getLeaf().getKind())) {
            return super.scan(tree, null);
        }
        Map<Element, Value> before = variables.copy();
        Value value = super.scan(tree, null);
        variables.merge(before);
        return value;
    }

    @Override
    public @Nullable Value reduce(@Nullable Value first, @Nullable Value second) {
        return first == null ? second : second == null ? first : new Value.Made(List.of(first, second), "");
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
                    value instanceof Value.Made both && both.parts().size() == 2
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
                ? new Value.Made(List.of(condition, branches.get(0), branches.get(1)), "")
                : new Value.AnyOf(branches, type());
    }

    @Override
    public @Nullable Value visitAssert(AssertTree tree, @Nullable Void unused) {
        return valueOf(tree.getCondition());
    }

    final List<Value> valuesOf(List<? extends ExpressionTree> trees) {
        return trees.stream().map(this::valueOf).toList();
    }

    final Value valueOf(ExpressionTree tree) {
        return typed(scan(tree, null), tree);
    }

    private Value typed(@Nullable Value value, ExpressionTree tree) {
        if (value == null) return Value.unknown(typeOf(tree));
        return value.type().isEmpty() && !typeOf(tree).isEmpty() ? value.as(typeOf(tree)) : value;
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
