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
import dev.mecs.processor.model.ClassRef;
import dev.mecs.processor.parse.MecsAnnotation;
import dev.mecs.processor.parse.Mirrors;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Types;

/**
 * Reports an argument of the wrong kind, such as a component where a message is expected, or a prefab where a component
 * is (MECS006). The API takes them all as {@code Object}, so javac accepts any.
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
            Map.entry("EntityLibrary.spawnMany", MecsAnnotation.COMPONENT),
            Map.entry("Prefab.of", MecsAnnotation.COMPONENT),
            Map.entry("Prefab.with", MecsAnnotation.COMPONENT));

    /** The other methods refuse a singleton or a class only when they run, and programs may test that they do. */
    private static final Set<String> STRICT =
            Set.of("Commands.setFor", "EntityLibrary.setFor", "Prefab.of", "Prefab.with");

    private static final String PREFAB = ClassRef.API + ".Prefab";

    private final Trees trees;
    private final Types types;
    private final List<LocalFinding> findings = new ArrayList<>();

    public ArgumentKindCheck(ProcessingEnvironment javac) {
        trees = Trees.instance(javac);
        types = javac.getTypeUtils();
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
        for (int i = first; i < arguments.size(); i++) {
            if (!(trees.getTypeMirror(new TreePath(call, arguments.get(i))) instanceof DeclaredType type)) continue;
            Operation.Site site = sites.apply(arguments.get(i));
            if (wrong.isOn(type.asElement())) {
                findings.add(
                        describe(site, target, type.asElement().getSimpleName().toString(), needed));
            } else if (needed == MecsAnnotation.COMPONENT && !isPlaceOfPrefab(target, i)) {
                checkComponent(type, target, site);
            }
        }
    }

    private static boolean isPlaceOfPrefab(Member target, int argument) {
        return (target.name().equals("spawn") && argument == 0)
                || (target.name().equals("spawnMany") && argument == 1);
    }

    private void checkComponent(DeclaredType type, Member target, Operation.Site site) {
        String takes = " to " + target.label() + ", where it takes a component.";
        // A component record may implement Prefab too.
        if (isPrefab(type) && !MecsAnnotation.COMPONENT.isOn(type.asElement())) {
            report(
                    site,
                    "passes a prefab" + takes,
                    "Give a prefab to spawn, before any component, or nest it in another with child. Take one of its"
                            + " components with get.");
        } else if (STRICT.contains(target.label()) && Mirrors.isNamed(Mirrors.classOf(type), "java.lang.Class")) {
            report(site, "passes a class" + takes, "Pass a record, made with new.");
        } else if (STRICT.contains(target.label()) && isSingleton(type.asElement())) {
            report(
                    site,
                    "passes the singleton " + type.asElement().getSimpleName() + takes,
                    "Pass a component of entities. A singleton always exists, and belongs to no entity.");
        }
    }

    private boolean isPrefab(TypeMirror type) {
        return Mirrors.isNamed(Mirrors.classOf(type), PREFAB)
                || types.directSupertypes(type).stream().anyMatch(this::isPrefab);
    }

    private static boolean isSingleton(Element type) {
        return MecsAnnotation.COMPONENT.isOn(type) && MecsAnnotation.COMPONENT.value(type, "singleton", Boolean.class);
    }

    private void report(Operation.Site site, String fault, String fix) {
        findings.add(LocalFinding.at(site, Code.MECS006, fault, fix));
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
