package dev.mecs.processor.javac;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.Trees;
import dev.mecs.diagnostics.Diagnostic;
import dev.mecs.diagnostics.Finding;
import javax.tools.Diagnostic.Kind;

/** A place in a source file. Its position is taken at once, since javac rewrites a tree as it compiles it. */
public final class Site {
    private final Trees trees;
    private final CompilationUnitTree unit;
    private final Tree tree;
    private final long position;

    Site(Trees trees, CompilationUnitTree unit, Tree tree, long position) {
        this.trees = trees;
        this.unit = unit;
        this.tree = tree;
        this.position = position;
    }

    public void print(Kind kind, String message) {
        trees.printMessage(kind, message, tree, unit);
    }

    public Finding finding(Diagnostic mistake) {
        int line = line();
        // LineMap's own columns widen a tab to eight.
        int column = line == 0 ? 0 : (int) (position - unit.getLineMap().getStartPosition(line)) + 1;
        return new Finding(mistake, unit.getSourceFile().toUri(), line, column);
    }

    /** From 1, or 0 if it is not known. */
    int line() {
        return position < 0 || unit.getLineMap() == null
                ? 0
                : (int) unit.getLineMap().getLineNumber(position);
    }

    CompilationUnitTree unit() {
        return unit;
    }
}
