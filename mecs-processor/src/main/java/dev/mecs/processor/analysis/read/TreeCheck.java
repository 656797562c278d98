package dev.mecs.processor.analysis.read;

import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import dev.mecs.processor.analysis.ir.Member;
import dev.mecs.processor.analysis.ir.Operation;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.lang.model.element.ExecutableElement;

/** A check that needs javac's trees or elements. It is shown each method and call while a class's source is read. */
public interface TreeCheck {
    /** Called for each method that has a body. {@code declaration} rereads the file, so ask for it only when needed. */
    default void onMethod(ExecutableElement method, Supplier<Operation.Site> declaration) {}

    /** Called for each method invocation that resolves. {@code sites} locates a tree within the call. */
    default void onCall(TreePath call, Member target, Function<Tree, Operation.Site> sites) {}
}
