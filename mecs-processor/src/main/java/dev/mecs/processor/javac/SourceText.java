package dev.mecs.processor.javac;

import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.util.Collection;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;

/** Searches source files before javac has resolved the names in them. */
public final class SourceText {
    private SourceText() {}

    /** Whether the file of one of these declarations may have this text. Under another compiler none does. */
    public static boolean mentions(
            ProcessingEnvironment environment, Collection<? extends Element> roots, String text) {
        return Javac.within(environment)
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
