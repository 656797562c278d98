package dev.mecs.processor.analysis.read;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import java.util.Collection;
import java.util.Set;
import javax.lang.model.element.Name;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * Finds, before the bodies are analysed, an import or a signature that names a missing type, or what looks like a call
 * of a method that was not generated.
 */
public final class MissingSymbols extends TreePathScanner<@Nullable Void, @Nullable Void> {
    private final Trees trees;
    private final Set<String> methods;
    private boolean found;

    private MissingSymbols(Set<String> methods, Trees trees) {
        this.methods = methods;
        this.trees = trees;
    }

    public static boolean areIn(Collection<CompilationUnitTree> units, Set<String> methods, Trees trees) {
        MissingSymbols scanner = new MissingSymbols(methods, trees);
        units.forEach(unit -> scanner.scan(new TreePath(unit), null));
        return scanner.found;
    }

    @Override
    public @Nullable Void scan(@Nullable Tree tree, @Nullable Void unused) {
        if (tree == null || found || (methods.isEmpty() && tree instanceof BlockTree)) return null;
        TypeMirror type = trees.getTypeMirror(new TreePath(getCurrentPath(), tree));
        Name called = tree instanceof MemberSelectTree select
                ? select.getIdentifier()
                : tree instanceof MemberReferenceTree reference ? reference.getName() : null;
        found = (type != null && type.getKind() == TypeKind.ERROR)
                || (called != null && methods.contains(called.toString()));
        return super.scan(tree, null);
    }
}
