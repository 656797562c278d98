package dev.mecs.processor.analysis.read;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import dev.mecs.processor.analysis.ir.ClassCode;
import dev.mecs.processor.analysis.ir.Member;
import dev.mecs.processor.analysis.ir.MethodCode;
import dev.mecs.processor.analysis.ir.Operation;
import dev.mecs.processor.analysis.ir.SourcePosition;
import dev.mecs.processor.analysis.ir.Suppressions;
import dev.mecs.processor.analysis.ir.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.RecordComponentElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;

/**
 * Converts the source of one top-level class, and the classes in it, into {@link ClassCode}. It must run after javac
 * has analysed the class and before javac rewrites its tree.
 */
public final class SourceReader {
    private final Trees trees;
    private final Elements elements;
    private final Types types;
    private final Descriptors descriptors;
    private final CompilationUnitTree unit;
    private final List<ClassCode> classes = new ArrayList<>();
    private final Suppressions suppressions = new Suppressions();
    private final List<TreeCheck> checks;
    private final Map<String, Set<Element>> captured = new HashMap<>();
    private boolean erroneous;

    public SourceReader(
            ProcessingEnvironment javac, Descriptors descriptors, CompilationUnitTree unit, List<TreeCheck> checks) {
        trees = Trees.instance(javac);
        elements = javac.getElementUtils();
        types = javac.getTypeUtils();
        this.descriptors = descriptors;
        this.unit = unit;
        this.checks = checks;
    }

    public List<ClassCode> classes() {
        return classes;
    }

    public Suppressions suppressions() {
        return suppressions;
    }

    void noteCall(TreePath call, ExecutableElement callee, Function<Tree, Operation.Site> sites) {
        checks.forEach(check -> check.onCall(call, descriptors.member(callee), sites));
    }

    void noteError() {
        erroneous = true;
    }

    /** Whether a call did not resolve, which javac reports. */
    public boolean isErroneous() {
        return erroneous;
    }

    Trees trees() {
        return trees;
    }

    Descriptors descriptors() {
        return descriptors;
    }

    public void readClass(TreePath path, Set<String> suppressedAround) {
        if (!(trees.getElement(path) instanceof TypeElement type)) {
            return;
        }
        List<String> supertypes = Stream.concat(Stream.of(type.getSuperclass()), type.getInterfaces().stream())
                .map(descriptors::name)
                .map(name -> name.isEmpty() ? Member.OBJECT : name)
                .toList();
        String file = unit.getSourceFile().getName().replaceFirst(".*[/\\\\]", "");
        // Finding the name rereads the file, and only classes with a MECS annotation are ever reported on.
        SourcePosition position = annotationsOf(type).isEmpty()
                ? new SourcePosition(trees, unit, path.getLeaf(), -1)
                : SourceTrees.positionOfName(trees, path, type);
        ClassCode code = new ClassCode(descriptors.name(type), supertypes, traits(type), file, position);
        classes.add(code);
        if (!ClassCode.isGenerated(code.name(), supertypes)) {
            readMembers(path, type, code, suppressed(path, type, suppressedAround));
        }
    }

    private void readMembers(TreePath path, TypeElement type, ClassCode code, Set<String> suppressed) {
        Member staticId = new Member(code.name(), Member.STATIC_INITIALISER, "()V");
        MethodCode statics = code.declare(staticId, staticId.label(), MethodCode.Form.STATIC);
        MethodCode fields = code.declare(
                new Member(code.name(), "<fields>", "()V"),
                "new " + Member.simpleName(code.name()),
                MethodCode.Form.INSTANCE);
        for (Tree member : ((ClassTree) path.getLeaf()).getMembers()) {
            TreePath at = new TreePath(path, member);
            Element element = member instanceof BlockTree ? null : trees.getElement(at);
            if (member instanceof ClassTree) {
                readClass(at, suppressed);
            } else if (member instanceof BlockTree block) {
                new BodyScanner(this, block.isStatic() ? statics : fields, suppressed).read(at);
            } else if (element instanceof VariableElement field) {
                boolean isStatic = field.getModifiers().contains(Modifier.STATIC);
                readField(at, field, isStatic ? statics : fields, suppressed(at, field, suppressed));
            } else if (element instanceof ExecutableElement method && ((MethodTree) member).getBody() != null) {
                readMethod(at, method, fields, suppressed(at, method, suppressed));
            } else if (element != null && element.getModifiers().contains(Modifier.NATIVE)) {
                Member id = descriptors.member(element);
                code.declare(id, id.label(), MethodCode.Form.NATIVE);
            }
        }
        for (RecordComponentElement component : type.getRecordComponents()) {
            addAccessor(code, component);
        }
        addOverridden(type, code);
    }

    private void readField(TreePath path, VariableElement field, MethodCode initialiser, Set<String> suppressed) {
        Set<ClassCode.FieldTrait> traits = EnumSet.noneOf(ClassCode.FieldTrait.class);
        Set<Modifier> modifiers = field.getModifiers();
        if (modifiers.contains(Modifier.STATIC)) traits.add(ClassCode.FieldTrait.STATIC);
        if (modifiers.contains(Modifier.TRANSIENT)) traits.add(ClassCode.FieldTrait.TRANSIENT);
        if (!modifiers.contains(Modifier.FINAL)) traits.add(ClassCode.FieldTrait.REASSIGNABLE);
        Member id = descriptors.member(field);
        Set<String> own = Suppressions.on(field);
        suppressions.addField(id.name(), own);
        initialiser
                .owner()
                .fields()
                .put(
                        id.name(),
                        new ClassCode.FieldCode(
                                id, traits, descriptors.mentions(field.asType()).toList(), own));
        if (((VariableTree) path.getLeaf()).getInitializer() != null && field.getConstantValue() == null) {
            new BodyScanner(this, initialiser, suppressed).read(path);
        }
    }

    private void readMethod(TreePath path, ExecutableElement element, MethodCode fields, Set<String> suppressed) {
        Member id = descriptors.member(element);
        MethodCode method = fields.owner()
                .declare(
                        id,
                        id.label(),
                        element.getModifiers().contains(Modifier.STATIC)
                                ? MethodCode.Form.STATIC
                                : MethodCode.Form.INSTANCE);
        BodyScanner scanner = new BodyScanner(this, method, suppressed);
        scanner.readMethod(path, element);
        if (id.isConstructor()) {
            scanner.finishConstructor(element, fields, site(method, path.getLeaf(), suppressed, false));
        }
        Supplier<Operation.Site> declaration = () -> {
            SourcePosition position = SourceTrees.positionOfName(trees, path, element);
            return new Operation.Site(method, position, position.line(), suppressed);
        };
        checks.forEach(check -> check.onMethod(element, declaration));
        Set<String> annotations = annotationsOf(element);
        if (!annotations.isEmpty()) {
            ClassCode.Entry entry = new ClassCode.Entry(
                    declaration.get(),
                    annotations,
                    new ArrayList<>(),
                    new ArrayList<>(),
                    element.getParameters().stream().map(this::annotationsOf).toList());
            for (VariableElement parameter : element.getParameters()) {
                if (Collections.disjoint(annotationsOf(parameter), ClassCode.CONSTRUCTED_ANNOTATIONS)) {
                    descriptors.mentions(parameter.asType()).forEach(entry.given()::add);
                } else {
                    entry.constructed().add(descriptors.name(parameter.asType()));
                }
            }
            fields.owner().entries().add(entry);
        }
    }

    /** A record's implicit accessors have no tree yet. */
    private void addAccessor(ClassCode code, RecordComponentElement component) {
        ClassCode.FieldCode field = code.fields().get(component.getSimpleName().toString());
        if (field == null) {
            return;
        }
        Member id = new Member(code.name(), field.id().name(), "()" + field.id().descriptor());
        if (!code.methods().containsKey(id.key())) {
            MethodCode accessor = code.declare(id, id.label(), MethodCode.Form.INSTANCE);
            Value self = new Value.Parameter(accessor, 0, code.name());
            accessor.returned().add(new Value.Load(self, field.id(), descriptors.name(component.asType())));
        }
    }

    /**
     * Also registers each method under the keys of the methods that it overrides, as the compiler's bridge methods
     * will.
     */
    private void addOverridden(TypeElement type, ClassCode code) {
        Map<String, List<ExecutableElement>> own = ElementFilter.methodsIn(type.getEnclosedElements()).stream()
                .filter(method -> !method.getModifiers().contains(Modifier.STATIC))
                .collect(Collectors.groupingBy(method -> method.getSimpleName().toString()));
        Set<Element> seen = new HashSet<>();
        Deque<TypeMirror> open = new ArrayDeque<>(own.isEmpty() ? List.of() : types.directSupertypes(type.asType()));
        while (!open.isEmpty()) {
            TypeMirror supertype = open.pop();
            if (types.asElement(supertype) instanceof TypeElement parent && seen.add(parent)) {
                open.addAll(types.directSupertypes(supertype));
                for (ExecutableElement inherited : ElementFilter.methodsIn(parent.getEnclosedElements())) {
                    own.getOrDefault(inherited.getSimpleName().toString(), List.of()).stream()
                            .filter(method -> elements.overrides(method, inherited, type))
                            .flatMap(method -> Stream.ofNullable(code.methods()
                                    .get(descriptors.member(method).key())))
                            .forEach(method -> code.methods()
                                    .putIfAbsent(descriptors.member(inherited).key(), method));
                }
            }
        }
    }

    /**
     * Returns the codes that are suppressed inside a declaration, and records its lines for builds that have only the
     * class file.
     */
    Set<String> suppressed(TreePath path, Element declaration, Set<String> around) {
        Set<String> own = Suppressions.on(declaration);
        if (own.isEmpty()) {
            return around;
        }
        long start = trees.getSourcePositions().getStartPosition(unit, path.getLeaf());
        long end = trees.getSourcePositions().getEndPosition(unit, path.getLeaf());
        if (start >= 0 && end >= 0) {
            suppressions.addLines(
                    unit.getLineMap().getLineNumber(start), unit.getLineMap().getLineNumber(end), own);
        }
        return Stream.concat(around.stream(), own.stream()).collect(Collectors.toSet());
    }

    Operation.Site site(MethodCode method, Tree tree, Set<String> suppressed, boolean asserted) {
        long end = tree instanceof MemberSelectTree select
                ? trees.getSourcePositions().getEndPosition(unit, tree)
                        - select.getIdentifier().length()
                : -1;
        SourcePosition position = new SourcePosition(
                trees, unit, tree, end >= 0 ? end : trees.getSourcePositions().getStartPosition(unit, tree));
        return new Operation.Site(method, position, position.line(), suppressed, asserted);
    }

    /** The local variables that a local or anonymous class reads from the code around it. */
    Set<Element> capturedBy(String type) {
        return captured.computeIfAbsent(type, key -> new LinkedHashSet<>());
    }

    /** The type of a loop's variable, or the narrower one that its collection is declared to hold. */
    String elementType(TreePath collection, Element variable) {
        TypeMirror declared = types.erasure(variable.asType());
        return trees.getTypeMirror(collection) instanceof DeclaredType type
                        && type.getTypeArguments().size() == 1
                        && type.getTypeArguments().get(0) instanceof DeclaredType held
                        && descriptors.name(type).startsWith("java/")
                        && types.isSubtype(types.erasure(held), declared)
                ? descriptors.name(held)
                : descriptors.name(declared);
    }

    boolean isSubclass(TypeElement type, TypeElement supertype) {
        return types.isSubtype(types.erasure(type.asType()), types.erasure(supertype.asType()));
    }

    private Set<ClassCode.Trait> traits(TypeElement type) {
        Set<ClassCode.Trait> traits = EnumSet.noneOf(ClassCode.Trait.class);
        if (type.getModifiers().contains(Modifier.ABSTRACT)) traits.add(ClassCode.Trait.ABSTRACT);
        if (type.getKind() == ElementKind.ENUM) traits.add(ClassCode.Trait.ENUM);
        if (type.getKind() == ElementKind.RECORD) traits.add(ClassCode.Trait.RECORD);
        if (!Collections.disjoint(annotationsOf(type), ClassCode.DATA_ANNOTATIONS)) traits.add(ClassCode.Trait.DATA);
        if (annotationsOf(type).contains("Component")) traits.add(ClassCode.Trait.COMPONENT);
        boolean viewScope = type.getAnnotationMirrors().stream()
                .filter(annotation ->
                        descriptors.name(annotation.getAnnotationType()).startsWith(ClassCode.ANNOTATIONS))
                .flatMap(annotation -> annotation.getElementValues().values().stream())
                .anyMatch(value -> value.getValue() instanceof VariableElement scope
                        && scope.getSimpleName().contentEquals("VIEW"));
        if (viewScope) traits.add(ClassCode.Trait.VIEW_SCOPE);
        return traits;
    }

    private Set<String> annotationsOf(Element element) {
        return element.getAnnotationMirrors().stream()
                .map(annotation -> descriptors.name(annotation.getAnnotationType()))
                .filter(name -> name.startsWith(ClassCode.ANNOTATIONS))
                .map(Member::simpleName)
                .collect(Collectors.toSet());
    }
}
