package dev.mecs.processor.analysis.read;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.ArrayTypeTree;
import com.sun.source.tree.AssertTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.ThrowTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import dev.mecs.processor.analysis.ir.ClassCode;
import dev.mecs.processor.analysis.ir.Member;
import dev.mecs.processor.analysis.ir.MethodCode;
import dev.mecs.processor.analysis.ir.Operation;
import dev.mecs.processor.analysis.ir.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Converts the source tree of one method body, lambda or initialiser into {@link Operation}s. */
final class BodyScanner extends ExpressionScanner {
    private static final Member HAS_NEXT = new Member("java/util/Iterator", "hasNext", "()Z");

    private final SourceReader reader;
    private final Descriptors descriptors;
    private final MethodCode method;
    private final Variables variables;
    private Set<String> suppressed;
    // Within an assert, the variables from before it.
    private @Nullable Set<Element> beforeAssert;

    BodyScanner(SourceReader reader, MethodCode method, Set<String> suppressed) {
        this(
                reader,
                method,
                suppressed,
                new Variables(method, null, reader.capturedBy(method.owner().name())));
    }

    private BodyScanner(SourceReader reader, MethodCode method, Set<String> suppressed, Variables variables) {
        super(reader, variables);
        this.reader = reader;
        this.method = method;
        this.suppressed = suppressed;
        this.variables = variables;
        descriptors = reader.descriptors();
    }

    /** Reads a block, or a field with its initialiser. */
    void read(TreePath path) {
        scan(path, null);
    }

    void readMethod(TreePath path, ExecutableElement element) {
        int index = element.getModifiers().contains(Modifier.STATIC) ? 0 : Descriptors.takesOuter(element) ? 2 : 1;
        for (VariableElement parameter : element.getParameters()) {
            variables.set(parameter, new Value.Parameter(method, index++, descriptors.name(parameter.asType())));
        }
        read(new TreePath(path, ((MethodTree) path.getLeaf()).getBody()));
    }

    /**
     * Adds the code that javac generates later: the field initialisers, and the stores that end a record's constructor.
     */
    void finishConstructor(ExecutableElement constructor, MethodCode fields, Operation.Site site) {
        method.add(Operation.Kind.CALL, fields.id(), List.of(variables.self()), site);
        if (Descriptors.takesOuter(constructor)) {
            Value outer = new Value.Parameter(method, 1, Member.OBJECT);
            method.add(Operation.Kind.STORE, OUTER, List.of(variables.self(), outer), site);
        }
        boolean implicit = method.owner().is(ClassCode.Trait.RECORD)
                && method.operations().stream()
                        .noneMatch(operation ->
                                operation.target().owner().equals(method.owner().name())
                                        && (operation.kind() == Operation.Kind.STORE
                                                || (operation.kind() == Operation.Kind.CALL
                                                        && operation.target().isConstructor())));
        for (VariableElement parameter : implicit ? constructor.getParameters() : List.<VariableElement>of()) {
            Member field = new Member(
                    method.owner().name(),
                    parameter.getSimpleName().toString(),
                    descriptors.member(parameter).descriptor());
            method.add(Operation.Kind.STORE, field, List.of(variables.self(), variables.get(parameter, "")), site);
        }
    }

    @Override
    public @Nullable Value visitClass(ClassTree tree, @Nullable Void unused) {
        reader.readClass(getCurrentPath(), suppressed);
        return null;
    }

    @Override
    public @Nullable Value visitReturn(ReturnTree tree, @Nullable Void unused) {
        if (tree.getExpression() != null) method.returned().add(valueOf(tree.getExpression()));
        return null;
    }

    @Override
    public @Nullable Value visitThrow(ThrowTree tree, @Nullable Void unused) {
        method.thrown().add(valueOf(tree.getExpression()));
        return null;
    }

    /** The detail is left out: it is computed only for an error that ends the tick. */
    @Override
    public @Nullable Value visitAssert(AssertTree tree, @Nullable Void unused) {
        Set<Element> around = beforeAssert;
        beforeAssert = variables.copy().keySet();
        scan(tree.getCondition(), null);
        beforeAssert = around;
        return null;
    }

    @Override
    public @Nullable Value visitVariable(VariableTree tree, @Nullable Void unused) {
        Element variable = element(getCurrentPath());
        if (variable != null && tree.getInitializer() != null) {
            Set<String> around = suppressed;
            suppressed =
                    variable.getKind().isField() ? suppressed : reader.suppressed(getCurrentPath(), variable, around);
            assign(variable, variables.self(), valueOf(tree.getInitializer()), tree);
            suppressed = around;
        } else if (variable != null && variable.getKind() == ElementKind.BINDING_VARIABLE) {
            variables.set(variable, matchedBy(getCurrentPath().getParentPath()).as(declaredType(variable)));
        } else if (variable != null && variable.getKind() == ElementKind.EXCEPTION_PARAMETER) {
            variables.set(variable, new Value.Caught(declaredType(variable)));
        }
        return null;
    }

    @Override
    public @Nullable Value visitEnhancedForLoop(EnhancedForLoopTree tree, @Nullable Void unused) {
        Value source = valueOf(tree.getExpression());
        Value element = new Value.Load(source, null, Member.OBJECT);
        if (!source.type().startsWith("[")) {
            Operation iterator = method.add(
                    Operation.Kind.VIRTUAL,
                    Member.ITERATOR.on(typeOf(tree.getExpression())),
                    List.of(source),
                    site(tree.getExpression()));
            List<Value> cursor = List.of(new Value.Result(iterator, Member.NEXT.owner()));
            method.add(Operation.Kind.VIRTUAL, HAS_NEXT, cursor, iterator.site());
            element = new Value.Result(
                    method.add(Operation.Kind.VIRTUAL, Member.NEXT, cursor, iterator.site()), Member.OBJECT);
        }
        Element variable = element(pathTo(tree.getVariable()));
        if (variable != null) {
            variables.set(variable, element.as(reader.elementType(pathTo(tree.getExpression()), variable)));
        }
        return scan(tree.getStatement(), null);
    }

    @Override
    public Value visitIdentifier(IdentifierTree tree, @Nullable Void unused) {
        if (tree.getName().contentEquals("this") || tree.getName().contentEquals("super")) {
            return variables.self();
        }
        Element element = element(getCurrentPath());
        if (!(element instanceof VariableElement variable)) {
            return Value.unknown("");
        }
        if (variable.getConstantValue() != null) return constant(variable.getConstantValue());
        return variable.getKind().isField()
                ? field(variable, receiverOf(variable), tree)
                : variables.get(variable, type());
    }

    @Override
    public Value visitMemberSelect(MemberSelectTree tree, @Nullable Void unused) {
        Value holder = valueOf(tree.getExpression());
        String name = tree.getIdentifier().toString();
        if (name.equals("class")) {
            return new Value.ClassLiteral(typeOf(tree.getExpression()));
        }
        if (name.equals("this") || name.equals("super")) {
            return enclosing(element(pathTo(tree.getExpression())));
        }
        return element(getCurrentPath()) instanceof VariableElement field
                ? field(field, holder, tree)
                : Value.unknown(type());
    }

    private Value field(VariableElement field, Value holder, Tree tree) {
        Tree parent = getCurrentPath().getParentPath().getLeaf();
        boolean label = parent instanceof CaseTree rule
                ? !tree.equals(rule.getBody())
                : parent.getKind().name().endsWith("CASE_LABEL");
        if (field.getConstantValue() != null || label) {
            return constant(field.getConstantValue());
        }
        return field.getModifiers().contains(Modifier.STATIC)
                ? new Value.Result(
                        method.add(Operation.Kind.READ_STATIC, descriptors.member(field), List.of(), site(tree)),
                        type())
                : new Value.Load(holder, descriptors.member(field), type());
    }

    @Override
    public Value visitBinary(BinaryTree tree, @Nullable Void unused) {
        Value left = valueOf(tree.getLeftOperand());
        Value right = valueOf(tree.getRightOperand());
        boolean compares = tree.getKind() == Tree.Kind.EQUAL_TO || tree.getKind() == Tree.Kind.NOT_EQUAL_TO;
        if (compares
                && Member.mayBeEntity(typeOf(tree.getLeftOperand()))
                && Member.mayBeEntity(typeOf(tree.getRightOperand()))) {
            method.add(Operation.Kind.COMPARE, Operation.SAME_ENTITY, List.of(left, right), site(tree));
        }
        return combine(left, right, tree.getRightOperand());
    }

    private Value combine(Value left, Value right, Tree at) {
        return type().equals(Member.STRING)
                ? new Value.Computed(
                        List.of(method.textOf(left, site(at)), method.textOf(right, site(at))), Member.STRING)
                : new Value.Computed(List.of(left, right), "");
    }

    @Override
    public Value visitAssignment(AssignmentTree tree, @Nullable Void unused) {
        return store(tree.getVariable(), old -> valueOf(tree.getExpression()));
    }

    @Override
    public Value visitCompoundAssignment(CompoundAssignmentTree tree, @Nullable Void unused) {
        return store(
                tree.getVariable(),
                old -> combine(typed(old, tree.getVariable()), valueOf(tree.getExpression()), tree.getExpression()));
    }

    @Override
    public Value visitUnary(UnaryTree tree, @Nullable Void unused) {
        return INCREMENTS.contains(tree.getKind())
                ? store(tree.getExpression(), old -> old)
                : new Value.Computed(List.of(valueOf(tree.getExpression())), "");
    }

    private Value store(ExpressionTree target, UnaryOperator<Value> change) {
        int before = method.operations().size();
        Value old = Objects.requireNonNullElse(scan(target, null), Value.unknown(""));
        if (getCurrentPath().getLeaf() instanceof AssignmentTree
                && method.operations().size() > before
                && old instanceof Value.Result read
                && read.operation().kind() == Operation.Kind.READ_STATIC) {
            method.operations().remove(method.operations().size() - 1);
        }
        Value value = change.apply(old);
        Element variable = target instanceof ArrayAccessTree ? null : element(pathTo(target));
        Value holder = old instanceof Value.Load held ? held.holder() : old;
        if (variable == null) {
            method.add(Operation.Kind.STORE, Operation.ELEMENT, List.of(holder, value), site(target));
        } else {
            assign(variable, holder, value, target);
        }
        return value;
    }

    private void assign(Element variable, Value holder, Value value, Tree at) {
        if (!variable.getKind().isField()) {
            String declared = declaredType(variable);
            if (beforeAssert != null && beforeAssert.contains(variable)) {
                method.add(Operation.Kind.ASSIGN, Operation.VARIABLE, List.of(), site(at));
            }
            variables.set(variable, value.type().isEmpty() == declared.isEmpty() ? value : value.as(declared));
        } else if (variable.getModifiers().contains(Modifier.STATIC)) {
            method.add(Operation.Kind.WRITE_STATIC, descriptors.member(variable), List.of(value), site(at));
        } else {
            method.add(Operation.Kind.STORE, descriptors.member(variable), List.of(holder, value), site(at));
        }
    }

    @Override
    public Value visitMethodInvocation(MethodInvocationTree tree, @Nullable Void unused) {
        ExpressionTree select = tree.getMethodSelect();
        ExpressionTree qualifier = select instanceof MemberSelectTree member ? member.getExpression() : null;
        Value receiver = qualifier == null ? null : valueOf(qualifier);
        List<Value> arguments = valuesOf(tree.getArguments());
        if (!(element(pathTo(select)) instanceof ExecutableElement callee)) {
            return unresolved();
        }
        reader.noteCall(getCurrentPath(), callee, this::site);
        List<Value> operands = new ArrayList<>();
        if (!callee.getModifiers().contains(Modifier.STATIC)) {
            operands.add(receiver == null ? receiverOf(callee) : receiver);
        }
        addArguments(callee, arguments, operands);
        return new Value.Result(call(callee, qualifier, operands, select, ""), type());
    }

    @Override
    public Value visitNewClass(NewClassTree tree, @Nullable Void unused) {
        Value outer = tree.getEnclosingExpression() == null ? null : valueOf(tree.getEnclosingExpression());
        List<Value> arguments = valuesOf(tree.getArguments());
        scan(tree.getClassBody(), null);
        if (!(element(getCurrentPath()) instanceof ExecutableElement constructor)) {
            return unresolved();
        }
        Member target = descriptors.member(constructor);
        List<Value> operands = new ArrayList<>(List.of(Value.unknown(target.owner())));
        addArguments(constructor, arguments, operands);
        if (outer != null && Descriptors.takesOuter(constructor)) operands.set(1, outer);
        Value made = new Value.Result(method.add(Operation.Kind.NEW, target, operands, site(tree)), target.owner());
        TypeElement type = Objects.requireNonNull(classAround(constructor));
        if (type.getNestingKind() == NestingKind.LOCAL || type.getNestingKind() == NestingKind.ANONYMOUS) {
            method.add(Operation.Kind.STORE, OUTER, List.of(made, enclosing(classAround(type))), site(tree));
            for (Element variable : List.copyOf(reader.capturedBy(target.owner()))) {
                List<Value> stored = List.of(made, variables.get(variable, declaredType(variable)));
                method.add(Operation.Kind.STORE, Variables.fieldFor(target.owner(), variable), stored, site(tree));
            }
        }
        return made;
    }

    @Override
    public Value visitMemberReference(MemberReferenceTree tree, @Nullable Void unused) {
        ExpressionTree qualifier = tree.getQualifierExpression();
        Value receiver = valueOf(qualifier);
        if (!(element(getCurrentPath()) instanceof ExecutableElement callee)) {
            return unresolved();
        }
        if (tree.getMode() == MemberReferenceTree.ReferenceMode.NEW) {
            if (!typeOf(qualifier).startsWith("[")) {
                return new Value.Result(
                        method.add(Operation.Kind.NEW, descriptors.member(callee), List.of(), site(tree), type()),
                        type());
            }
            MethodCode lambda = declareLambda(1);
            lambda.returned().add(new Value.NewArray(List.of(), typeOf(qualifier), site(tree)));
            return new Value.Result(
                    method.add(Operation.Kind.CALL, lambda.id(), List.of(), site(tree), type()), type());
        }
        Element named = element(pathTo(qualifier));
        boolean onType = qualifier instanceof ArrayTypeTree
                || named instanceof TypeElement
                || (named != null && named.getKind() == ElementKind.TYPE_PARAMETER);
        return new Value.Result(call(callee, qualifier, onType ? List.of() : List.of(receiver), tree, type()), type());
    }

    @Override
    public Value visitLambdaExpression(LambdaExpressionTree tree, @Nullable Void unused) {
        MethodCode lambda = declareLambda(tree.getParameters().size());
        Variables inner = new Variables(lambda, variables, Set.of());
        int index = 0;
        for (VariableTree parameter : tree.getParameters()) {
            Element variable = element(pathTo(parameter));
            if (variable != null) inner.set(variable, new Value.Parameter(lambda, index++, declaredType(variable)));
        }
        Value value = new BodyScanner(reader, lambda, suppressed, inner).scan(pathTo(tree.getBody()), null);
        if (tree.getBody() instanceof ExpressionTree body) {
            lambda.returned().add(typed(value, body));
        }
        return new Value.Result(
                method.add(Operation.Kind.CALL, lambda.id(), inner.captures(), site(tree), type()), type());
    }

    private MethodCode declareLambda(int arguments) {
        ClassCode owner = method.owner();
        String descriptor = "(" + "Ljava/lang/Object;".repeat(arguments) + ")Ljava/lang/Object;";
        Member id = new Member(owner.name(), "lambda$" + owner.methods().size(), descriptor);
        return owner.declare(id, method.label(), MethodCode.Form.SOURCE_LAMBDA);
    }

    private Operation call(
            ExecutableElement callee,
            @Nullable ExpressionTree qualifier,
            List<Value> operands,
            Tree at,
            String implemented) {
        Member target = descriptors.member(callee);
        boolean toSuper = qualifier instanceof IdentifierTree name
                ? name.getName().contentEquals("super")
                : qualifier instanceof MemberSelectTree outer
                        && outer.getIdentifier().contentEquals("super");
        if (toSuper
                || target.isConstructor()
                || !Collections.disjoint(callee.getModifiers(), Set.of(Modifier.STATIC, Modifier.PRIVATE))) {
            return method.add(Operation.Kind.CALL, target, operands, site(at), implemented);
        }
        // The owner is the receiver's class, as in a class file. A type variable is left alone: its bound may lack the
        // method.
        TypeMirror receiver = qualifier == null ? null : reader.trees().getTypeMirror(pathTo(qualifier));
        boolean narrows = receiver != null
                && (receiver.getKind() == TypeKind.DECLARED || receiver.getKind() == TypeKind.ARRAY)
                && (!target.owner().equals(Member.OBJECT) || operands.isEmpty());
        return method.add(
                Operation.Kind.VIRTUAL,
                narrows ? target.on(descriptors.name(receiver)) : target,
                operands,
                site(at),
                implemented);
    }

    @Override
    Operation.Site site(Tree tree) {
        return reader.site(method, tree, suppressed, beforeAssert != null);
    }
}
