package dev.mecs.processor.analysis.rules;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import dev.mecs.diagnostics.Code;
import dev.mecs.processor.analysis.ir.Member;
import dev.mecs.processor.analysis.ir.Operation;
import dev.mecs.processor.analysis.read.TreeCheck;
import dev.mecs.processor.parse.MecsAnnotation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;

/**
 * Reports a component that is passed where a message is expected, or the reverse (MECS006). The API takes both as
 * {@code Object}, so javac accepts either.
 */
public final class ArgumentKindCheck implements TreeCheck {
    private static final Map<String, MecsAnnotation> NEEDS = Map.ofEntries(
            Map.entry("Commands.send", MecsAnnotation.MESSAGE),
            Map.entry("Commands.sendAbout", MecsAnnotation.MESSAGE),
            Map.entry("Commands.loopback", MecsAnnotation.MESSAGE),
            Map.entry("ViewInput.send", MecsAnnotation.MESSAGE),
            Map.entry("Commands.set", MecsAnnotation.COMPONENT),
            Map.entry("Commands.setFor", MecsAnnotation.COMPONENT),
            Map.entry("Commands.spawn", MecsAnnotation.COMPONENT),
            Map.entry("EntityLibrary.set", MecsAnnotation.COMPONENT),
            Map.entry("EntityLibrary.setFor", MecsAnnotation.COMPONENT),
            Map.entry("EntityLibrary.setSingleton", MecsAnnotation.COMPONENT),
            Map.entry("EntityLibrary.spawn", MecsAnnotation.COMPONENT),
            Map.entry("EntityLibrary.spawnMany", MecsAnnotation.COMPONENT));

    private final Trees trees;
    private final List<LocalFinding> findings = new ArrayList<>();

    public ArgumentKindCheck(ProcessingEnvironment javac) {
        trees = Trees.instance(javac);
    }

    public List<LocalFinding> findings() {
        return findings;
    }

    /** Uses the static types of the arguments, so a value that is typed {@code Object} is left to the runtime. */
    @Override
    public void onCall(TreePath call, Member target, Function<Tree, Operation.Site> sites) {
        MecsAnnotation needed = target.owner().startsWith(Member.RUNTIME) ? NEEDS.get(target.label()) : null;
        if (needed == null || mayExpectException(call)) {
            return;
        }
        MecsAnnotation wrong = needed == MecsAnnotation.MESSAGE ? MecsAnnotation.COMPONENT : MecsAnnotation.MESSAGE;
        List<? extends ExpressionTree> arguments = ((MethodInvocationTree) call.getLeaf()).getArguments();
        // The players of send(VisibleTo, message) are a component too.
        int first = target.name().equals("send") ? Math.max(0, arguments.size() - 1) : 0;
        for (ExpressionTree argument : arguments.subList(first, arguments.size())) {
            TypeMirror type = trees.getTypeMirror(new TreePath(call, argument));
            if (type instanceof DeclaredType record && wrong.isOn(record.asElement())) {
                String name = record.asElement().getSimpleName().toString();
                findings.add(describe(sites.apply(argument), target, name, needed));
            }
        }
    }

    /** A test may pass the wrong kind on purpose, as in {@code assertThrows(type, () -> ...)} or with a catch. */
    static boolean mayExpectException(TreePath call) {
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

    private static LocalFinding describe(Operation.Site site, Member target, String name, MecsAnnotation needed) {
        return needed == MecsAnnotation.MESSAGE
                ? LocalFinding.at(
                        site,
                        Code.MECS006,
                        "passes the component " + name + " to " + target.label() + ", which takes a message.",
                        "Pass a @Message record, which may have a field of type " + name
                                + ". A component goes on an entity, with set or spawn.")
                : LocalFinding.at(
                        site,
                        Code.MECS006,
                        "passes the message " + name + " to " + target.label() + ", which takes a component.",
                        "Pass a @Component record. A message goes to interpreters with Commands.loopback or"
                                + " Simulation.submit, and to views with Commands.send.");
    }
}
