package dev.mecs.processor.javac;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import dev.mecs.diagnostics.Code;
import dev.mecs.processor.parse.Mark;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;

/** MECS006 inside bodies: the API takes components and messages as Object, so javac lets one pass for the other. */
final class WrongKind implements TreeCheck {
    private static final Map<String, Mark> NEEDS = Map.of(
            "Commands.send", Mark.MESSAGE,
            "Commands.loopback", Mark.MESSAGE,
            "ViewInput.send", Mark.MESSAGE,
            "Commands.set", Mark.COMPONENT,
            "Commands.spawn", Mark.COMPONENT,
            "EntityLibrary.set", Mark.COMPONENT,
            "EntityLibrary.setSingleton", Mark.COMPONENT,
            "EntityLibrary.spawn", Mark.COMPONENT,
            "EntityLibrary.spawnMany", Mark.COMPONENT);

    private final Trees trees;
    private final List<Slip> findings = new ArrayList<>();

    WrongKind(ProcessingEnvironment javac) {
        trees = Trees.instance(javac);
    }

    List<Slip> findings() {
        return findings;
    }

    /** Goes by the static types of a call's arguments, so a value that is typed Object is left to the runtime. */
    @Override
    public void onCall(TreePath call, Member target, Function<Tree, Use.Place> places) {
        Mark needed = target.owner().startsWith(Member.RUNTIME) ? NEEDS.get(target.label()) : null;
        if (needed == null || mayExpectRefusal(call)) {
            return;
        }
        Mark wrong = needed == Mark.MESSAGE ? Mark.COMPONENT : Mark.MESSAGE;
        List<? extends ExpressionTree> arguments = ((MethodInvocationTree) call.getLeaf()).getArguments();
        // The players of send(VisibleTo, message) are a component too.
        int first = target.name().equals("send") ? Math.max(0, arguments.size() - 1) : 0;
        for (ExpressionTree argument : arguments.subList(first, arguments.size())) {
            TypeMirror type = trees.getTypeMirror(new TreePath(call, argument));
            if (type instanceof DeclaredType record && wrong.isOn(record.asElement())) {
                String name = record.asElement().getSimpleName().toString();
                findings.add(describe(places.apply(argument), target, name, needed));
            }
        }
    }

    /** A test makes the mistake on purpose, as in {@code assertThrows(type, () -> ...)} or with a catch. */
    private static boolean mayExpectRefusal(TreePath call) {
        for (Tree around : call) {
            if ((around instanceof LambdaExpressionTree lambda
                            && lambda.getParameters().isEmpty())
                    || (around instanceof TryTree attempt
                            && !attempt.getCatches().isEmpty())) {
                return true;
            }
        }
        return false;
    }

    private static Slip describe(Use.Place place, Member target, String name, Mark needed) {
        return needed == Mark.MESSAGE
                ? Slip.at(
                        place,
                        Code.MECS006,
                        "passes the component " + name + " to " + target.label() + ", which takes a message.",
                        "Pass a @Message record, which may have a field of type " + name
                                + ". A component goes on an entity, with set or spawn.")
                : Slip.at(
                        place,
                        Code.MECS006,
                        "passes the message " + name + " to " + target.label() + ", which takes a component.",
                        "Pass a @Component record. A message goes to interpreters with Commands.loopback or"
                                + " Simulation.submit, and to views with Commands.send.");
    }
}
