package dev.mecs.processor.analysis.read;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import dev.mecs.processor.analysis.ir.SourcePosition;
import java.io.IOException;
import java.util.Collection;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;

/**
 * Answers questions about source that the standard element API cannot, using javac's trees. Each method has a fallback
 * for other compilers.
 */
public final class SourceTrees {
    private SourceTrees() {}

    /** Returns a test for whether a record's method is declared in source, and not added by the compiler. */
    public static Predicate<ExecutableElement> explicit(ProcessingEnvironment environment) {
        Optional<ProcessingEnvironment> javac = JavacEnvironment.within(environment);
        return method -> javac.isPresent() && hasBody(javac.get(), method);
    }

    /**
     * Returns a test for whether a class is being compiled. A build tool may also name class files, to have them
     * processed again.
     */
    public static Predicate<TypeElement> hasSource(ProcessingEnvironment environment) {
        Optional<ProcessingEnvironment> javac = JavacEnvironment.within(environment);
        return type -> javac.isEmpty() || Trees.instance(javac.get()).getTree(type) != null;
    }

    /** The position of a declaration's name. */
    public static Optional<SourcePosition> positionOf(ProcessingEnvironment environment, Element element) {
        return JavacEnvironment.within(environment).flatMap(javac -> {
            Trees trees = Trees.instance(javac);
            return Optional.ofNullable(trees.getPath(element)).map(path -> positionOfName(trees, path, element));
        });
    }

    private static boolean hasBody(ProcessingEnvironment javac, ExecutableElement method) {
        MethodTree tree = Trees.instance(javac).getTree(method);
        return tree != null && tree.getBody() != null;
    }

    // A declaration starts at its annotations, often a line above where javac shows its errors.
    static SourcePosition positionOfName(Trees trees, TreePath path, Element element) {
        CompilationUnitTree unit = path.getCompilationUnit();
        Tree tree = path.getLeaf();
        long from = Math.max(
                trees.getSourcePositions().getStartPosition(unit, tree),
                trees.getSourcePositions().getEndPosition(unit, beforeName(tree)));
        Element named = element.getKind() == ElementKind.CONSTRUCTOR ? element.getEnclosingElement() : element;
        Pattern name = Pattern.compile("(?<![\\p{javaJavaIdentifierPart}@])"
                + Pattern.quote(Objects.requireNonNull(named).getSimpleName().toString())
                + "(?!\\p{javaJavaIdentifierPart})");
        try {
            Matcher found = name.matcher(unit.getSourceFile().getCharContent(true));
            return new SourcePosition(trees, unit, tree, from >= 0 && found.find((int) from) ? found.start() : from);
        } catch (IOException | IndexOutOfBoundsException changedSinceParsing) {
            return new SourcePosition(trees, unit, tree, from);
        }
    }

    private static Tree beforeName(Tree declaration) {
        if (declaration instanceof MethodTree method) {
            return method.getReturnType() == null ? method.getModifiers() : method.getReturnType();
        }
        return declaration instanceof VariableTree variable
                ? variable.getModifiers()
                : ((ClassTree) declaration).getModifiers();
    }

    /** Whether the file of one of these declarations may have this text. Under another compiler none does. */
    public static boolean mentions(
            ProcessingEnvironment environment, Collection<? extends Element> roots, String text) {
        return JavacEnvironment.within(environment)
                .filter(javac -> roots.stream().anyMatch(root -> mentions(javac, root, text)))
                .isPresent();
    }

    private static boolean mentions(ProcessingEnvironment javac, Element root, String text) {
        TreePath path = Trees.instance(javac).getPath(root);
        try {
            return path != null
                    && path.getCompilationUnit()
                            .getSourceFile()
                            .getCharContent(true)
                            .toString()
                            .contains(text);
        } catch (IOException changedSinceParsing) {
            return true;
        }
    }
}
