package dev.mecs.processor.analysis.ir;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.Trees;
import dev.mecs.diagnostics.Diagnostic;
import dev.mecs.diagnostics.Finding;
import javax.tools.Diagnostic.Kind;

/**
 * A position in a source file, at which a diagnostic can be printed. The offset is stored at once, since javac rewrites
 * a tree as it compiles it.
 */
public final class SourcePosition {
    private final Trees trees;
    private final CompilationUnitTree unit;
    private final Tree tree;
    private final long offset;

    public SourcePosition(Trees trees, CompilationUnitTree unit, Tree tree, long offset) {
        this.trees = trees;
        this.unit = unit;
        this.tree = tree;
        this.offset = offset;
    }

    public void print(Kind kind, String message) {
        trees.printMessage(kind, message, tree, unit);
    }

    public Finding finding(Diagnostic diagnostic) {
        int line = line();
        // LineMap's own columns widen a tab to eight.
        int column = line == 0 ? 0 : (int) (offset - unit.getLineMap().getStartPosition(line)) + 1;
        return new Finding(diagnostic, unit.getSourceFile().toUri(), line, column);
    }

    /** From 1, or 0 if it is not known. */
    public int line() {
        return offset < 0 || unit.getLineMap() == null
                ? 0
                : (int) unit.getLineMap().getLineNumber(offset);
    }

    public CompilationUnitTree unit() {
        return unit;
    }
}
