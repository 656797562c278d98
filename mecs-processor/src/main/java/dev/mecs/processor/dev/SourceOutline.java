package dev.mecs.processor.dev;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import org.jspecify.annotations.Nullable;

/** A source file without its methods' bodies. While that stays the same, no other file needs to be compiled again. */
final class SourceOutline {
    private SourceOutline() {}

    /** The outline of each file, unless one has a syntax error. */
    static Map<Path, String> of(Collection<Path> sources, JavaCompiler javac, StandardJavaFileManager files)
            throws IOException {
        if (sources.isEmpty()) return Map.of();
        DiagnosticCollector<JavaFileObject> errors = new DiagnosticCollector<>();
        JavacTask task = (JavacTask) javac.getTask(
                null, files, errors, List.of("-proc:none"), null, files.getJavaFileObjectsFromPaths(sources));
        SourcePositions positions = Trees.instance(task).getSourcePositions();
        Map<Path, String> outlines = new HashMap<>();
        for (CompilationUnitTree unit : task.parse()) {
            outlines.put(files.asPath(unit.getSourceFile()), of(unit, positions));
        }
        return errors.getDiagnostics().isEmpty() ? outlines : Map.of();
    }

    private static String of(CompilationUnitTree unit, SourcePositions positions) throws IOException {
        CharSequence text = unit.getSourceFile().getCharContent(true);
        StringBuilder outline = new StringBuilder();
        int[] copied = {0};
        new TreeScanner<@Nullable Void, @Nullable Void>() {
            @Override
            public @Nullable Void visitMethod(MethodTree method, @Nullable Void unused) {
                if (method.getBody() != null) {
                    outline.append(text, copied[0], (int) positions.getStartPosition(unit, method.getBody()));
                    copied[0] = (int) positions.getEndPosition(unit, method.getBody());
                }
                return null;
            }
        }.scan(unit, null);
        return outline.append(text, copied[0], text.length()).toString();
    }
}
