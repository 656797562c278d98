package dev.mecs.processor.javac;

import com.sun.source.tree.MethodTree;
import com.sun.source.util.Trees;
import java.util.function.Predicate;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.ExecutableElement;

/** Questions about source text that elements do not answer. */
public final class SourceTrees {
    private SourceTrees() {}

    /** Tells a record's methods that stand in its source from those that the compiler adds. */
    public static Predicate<ExecutableElement> writtenOut(ProcessingEnvironment environment) {
        try {
            Trees trees = Trees.instance(environment);
            return method -> {
                MethodTree tree = trees.getTree(method);
                return tree != null && tree.getBody() != null;
            };
        } catch (IllegalArgumentException | NoClassDefFoundError notJavac) {
            return method -> false;
        }
    }
}
