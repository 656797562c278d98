package dev.mecs.processor.javac;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.BlockTree;
import com.sun.source.tree.BreakTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.ContinueTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LabeledStatementTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.tree.YieldTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import dev.mecs.diagnostics.Code;
import dev.mecs.processor.validate.KeptParameters;
import dev.mecs.processor.validate.SuppressedCodes;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import org.jspecify.annotations.Nullable;

/**
 * MECS011 inside bodies: the variable of a loop over an {@code EntityQuery} is not kept beyond its step. Fields are
 * {@link KeptParameters}'s.
 *
 * <p>It goes by the order of the text, and is silent where that leaves a doubt: a result stays valid if the loop is
 * left before its next step, and what is stored may be taken out again.
 */
final class KeptResults {
    static final String QUERY = Member.RUNTIME + "EntityQuery";

    private static final Pattern ADDS = Pattern.compile("(add|offer|put)(First|Last|IfAbsent)?|push|set");
    private static final Pattern TAKES_OUT = Pattern.compile("clear|pop|(remove|poll)\\w*");
    private static final Set<Tree.Kind> BREAKABLE = EnumSet.of(
            Tree.Kind.FOR_LOOP,
            Tree.Kind.ENHANCED_FOR_LOOP,
            Tree.Kind.WHILE_LOOP,
            Tree.Kind.DO_WHILE_LOOP,
            Tree.Kind.SWITCH);

    private final SourceReader reader;
    private final TreePath loop;
    private final List<TreePath> inside;
    private final Set<Element> declaredInside = new HashSet<>();
    /** The loop's variable, and those within the loop that stand for it or for one of its accessors. */
    private final Set<Element> moving = new HashSet<>();

    private KeptResults(SourceReader reader, TreePath loop) {
        this.reader = reader;
        this.loop = loop;
        inside = within(loop);
    }

    static void check(SourceReader reader, TreePath loop, Function<Tree, Use.Place> places) {
        new KeptResults(reader, loop).check(places);
    }

    private void check(Function<Tree, Use.Place> places) {
        VariableTree variable = ((EnhancedForLoopTree) loop.getLeaf()).getVariable();
        Set<Element> reported = new HashSet<>();
        for (int i = 0; i < inside.size(); i++) {
            TreePath path = inside.get(i);
            Element declared = path.getLeaf() instanceof VariableTree ? element(path) : null;
            if (declared != null) {
                VariableTree local = (VariableTree) path.getLeaf();
                declaredInside.add(declared);
                if (local.equals(variable) || moves(path, local.getInitializer())) moving.add(declared);
            } else {
                List<TreePath> later = inside.subList(i + 1, inside.size());
                keeper(path, later)
                        .filter(keeper -> later.stream().noneMatch(this::leavesLoop))
                        .filter(keeper -> !SuppressedCodes.lifts(keeper, Code.MECS011) && reported.add(keeper))
                        .ifPresent(keeper -> reader.note(describe(places.apply(path.getLeaf()), variable, keeper)));
            }
        }
    }

    private static Slip describe(Use.Place place, VariableTree variable, Element keeper) {
        return Slip.at(
                place,
                Code.MECS011,
                "keeps the query result " + variable.getName() + ", or an accessor of it, in " + keeper.getSimpleName()
                        + ", but it is valid only until the loop's next step.",
                "Keep its Entity, and look that up again with findOrNull, or keep a copy from toRecord(). If it is"
                        + " never used after that step, put @SuppressWarnings(\"MECS011\") on "
                        + keeper.getSimpleName() + ".");
    }

    /** The variable from outside the loop in which this expression keeps a result. */
    private Optional<Element> keeper(TreePath path, List<TreePath> later) {
        if (path.getLeaf() instanceof AssignmentTree store && moves(path, store.getExpression())) {
            return outerVariable(path, store.getVariable())
                    .filter(keeper -> later.stream().noneMatch(other -> replaces(other, keeper)))
                    .filter(keeper -> readsFirst(inside, keeper) || readsFirst(afterLoop(), keeper));
        }
        if (path.getLeaf() instanceof MethodInvocationTree call
                && call.getArguments().stream().anyMatch(argument -> moves(path, argument))) {
            return collection(path, ADDS)
                    .filter(keeper -> inside.stream()
                            .noneMatch(other -> collection(other, TAKES_OUT).equals(Optional.of(keeper))));
        }
        return Optional.empty();
    }

    /** Whether the child's value is a window that the loop's next step moves. */
    private boolean moves(TreePath parent, @Nullable Tree child) {
        if (child == null) {
            return false;
        }
        TreePath path = new TreePath(parent, child);
        if (child instanceof ParenthesizedTree brackets) {
            return moves(path, brackets.getExpression());
        }
        if (child instanceof ConditionalExpressionTree choice) {
            return moves(path, choice.getTrueExpression()) || moves(path, choice.getFalseExpression());
        }
        if (child instanceof MethodInvocationTree call && call.getMethodSelect() instanceof MemberSelectTree select) {
            // Of what generated methods return, only accessors are interfaces.
            Element method = element(new TreePath(path, select));
            return method != null
                    && method.getModifiers().contains(Modifier.ABSTRACT)
                    && reader.trees().getTypeMirror(path) instanceof DeclaredType result
                    && result.asElement().getKind() == ElementKind.INTERFACE
                    && moves(path, select.getExpression());
        }
        return child instanceof IdentifierTree && moving.contains(element(path));
    }

    /** The local variable from outside the loop that an expression starts with, as in {@code rows[i].get(j)}. */
    private Optional<Element> outerVariable(TreePath parent, Tree child) {
        TreePath path = new TreePath(parent, child);
        if (child instanceof ArrayAccessTree access) {
            return outerVariable(path, access.getExpression());
        }
        if (child instanceof MethodInvocationTree call && call.getMethodSelect() instanceof MemberSelectTree select) {
            return outerVariable(path, select.getExpression());
        }
        return Optional.ofNullable(child instanceof IdentifierTree ? element(path) : null)
                .filter(found ->
                        found.getKind() == ElementKind.LOCAL_VARIABLE || found.getKind() == ElementKind.PARAMETER)
                .filter(found -> !declaredInside.contains(found));
    }

    /** The collection from outside the loop on which this calls one of the JDK's methods with such a name. */
    private Optional<Element> collection(TreePath path, Pattern names) {
        if (!(path.getLeaf() instanceof MethodInvocationTree call)
                || !(call.getMethodSelect() instanceof MemberSelectTree select)
                || !names.matcher(select.getIdentifier()).matches()) {
            return Optional.empty();
        }
        return Optional.ofNullable(element(new TreePath(path, select)))
                .filter(method -> reader.descriptors().member(method).owner().startsWith("java/util/"))
                .flatMap(method -> outerVariable(path, select.getExpression()))
                .filter(root -> root.asType().getKind() == TypeKind.ARRAY
                        || reader.descriptors().name(root.asType()).startsWith("java/util/"));
    }

    /** Whether this stores something in the variable that does not move. */
    private boolean replaces(TreePath path, Element variable) {
        return path.getLeaf() instanceof AssignmentTree store
                && outerVariable(path, store.getVariable()).equals(Optional.of(variable))
                && !moves(path, store.getExpression());
    }

    /** Whether the variable is used before it is assigned. A comparison, as with null, reads nothing through it. */
    private boolean readsFirst(List<TreePath> paths, Element variable) {
        for (TreePath path : paths) {
            if (path.getLeaf() instanceof IdentifierTree && variable.equals(element(path))) {
                TreePath whole = path;
                while (whole.getParentPath().getLeaf() instanceof ArrayAccessTree) whole = whole.getParentPath();
                Tree parent = whole.getParentPath().getLeaf();
                if (parent instanceof AssignmentTree store
                        && store.getVariable().equals(whole.getLeaf())) {
                    return readsFirst(within(new TreePath(whole.getParentPath(), store.getExpression())), variable);
                }
                boolean length = parent instanceof MemberSelectTree select
                        && select.getIdentifier().contentEquals("length");
                if (!(parent instanceof BinaryTree) && !length) return true;
            }
        }
        return false;
    }

    private boolean leavesLoop(TreePath path) {
        Tree tree = path.getLeaf();
        CharSequence label = tree instanceof BreakTree jump
                ? jump.getLabel()
                : tree instanceof ContinueTree jump ? jump.getLabel() : null;
        if (label == null && !(tree instanceof BreakTree)) {
            return tree instanceof ReturnTree || tree instanceof YieldTree;
        }
        for (TreePath up = path; !up.getLeaf().equals(loop.getLeaf()); up = up.getParentPath()) {
            boolean isTarget = label == null
                    ? BREAKABLE.contains(up.getLeaf().getKind())
                    : up.getLeaf() instanceof LabeledStatementTree named
                            && named.getLabel().contentEquals(label);
            if (isTarget) return false;
        }
        return true;
    }

    /** What follows the loop in the blocks around it. The other branch of an {@code if} does not. */
    private List<TreePath> afterLoop() {
        List<TreePath> after = new ArrayList<>();
        for (TreePath at = loop; !(at.getLeaf() instanceof ClassTree); at = at.getParentPath()) {
            TreePath parent = at.getParentPath();
            if (parent.getLeaf() instanceof BlockTree block) {
                List<? extends Tree> statements = block.getStatements();
                statements
                        .subList(statements.indexOf(at.getLeaf()) + 1, statements.size())
                        .forEach(statement -> after.addAll(within(new TreePath(parent, statement))));
            }
        }
        return after;
    }

    /** The trees below this one, in the order of the text. */
    private static List<TreePath> within(TreePath root) {
        List<TreePath> paths = new ArrayList<>();
        new TreePathScanner<@Nullable Void, @Nullable Void>() {
            @Override
            public @Nullable Void scan(@Nullable Tree tree, @Nullable Void unused) {
                if (tree != null) paths.add(new TreePath(getCurrentPath(), tree));
                return super.scan(tree, null);
            }
        }.scan(root, null);
        return paths;
    }

    private @Nullable Element element(TreePath path) {
        return reader.trees().getElement(path);
    }
}
