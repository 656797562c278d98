package dev.mecs.processor.javac;

import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.lang.model.element.ExecutableElement;

/** A check that needs javac's trees or elements. It is shown each method and call while a class's source is read. */
interface TreeCheck {
    /** Called for each method that has a body. {@code declaration} rereads the file, so ask for it only when needed. */
    default void onMethod(ExecutableElement method, Supplier<Use.Place> declaration) {}

    /** Called for each method invocation that resolves. {@code places} locates a tree within the call. */
    default void onCall(TreePath call, Member target, Function<Tree, Use.Place> places) {}
}
