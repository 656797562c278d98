package dev.mecs.processor.javac;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Turns the tree of one body into uses. */
final class BodyScanner extends ExpressionScanner {

    private static final Set<Tree.Kind> STEPS = EnumSet.of(
            Tree.Kind.PREFIX_INCREMENT,
            Tree.Kind.PREFIX_DECREMENT,
            Tree.Kind.POSTFIX_INCREMENT,
            Tree.Kind.POSTFIX_DECREMENT);
    private static final String STRING = "java/lang/String";
    private static final Member ITERATOR = new Member("java/lang/Iterable", "iterator", "()Ljava/util/Iterator;");

    private final SourceReader reader;
    private final Descriptors descriptors;
    private final MethodCode method;
    private final Variables variables;
    private Set<String> lifted;

    BodyScanner(SourceReader reader, MethodCode method, Set<String> lifted) {
        this(reader, method, lifted, new Variables(method, null));
    }

    private BodyScanner(SourceReader reader, MethodCode method, Set<String> lifted, Variables variables) {
        super(reader, variables);
        this.reader = reader;
        this.method = method;
        this.lifted = lifted;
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

    /** Adds what the compiler will: the initialisers of fields, and the stores that end a record's constructor. */
    void finishConstructor(ExecutableElement constructor, MethodCode fields, Use.Place place) {
        method.add(Use.Kind.CALL, fields.id(), List.of(variables.self()), place);
        boolean implicit = method.owner().is(ClassCode.Trait.RECORD)
                && method.uses().stream()
                        .noneMatch(use ->
                                use.target().owner().equals(method.owner().name())
                                        && (use.kind() == Use.Kind.STORE
                                                || (use.kind() == Use.Kind.CALL
                                                        && use.target().isConstructor())));
        for (VariableElement parameter : implicit ? constructor.getParameters() : List.<VariableElement>of()) {
            Member field = new Member(
                    method.owner().name(),
                    parameter.getSimpleName().toString(),
                    descriptors.member(parameter).descriptor());
            method.add(Use.Kind.STORE, field, List.of(variables.self(), variables.get(parameter, "")), place);
        }
    }

    @Override
    public @Nullable Value visitClass(ClassTree tree, @Nullable Void unused) {
        reader.readClass(getCurrentPath(), lifted);
        return null;
    }

    @Override
    public @Nullable Value visitReturn(ReturnTree tree, @Nullable Void unused) {
        if (tree.getExpression() != null) method.returned().add(valueOf(tree.getExpression()));
        return null;
    }

    @Override
    public @Nullable Value visitVariable(VariableTree tree, @Nullable Void unused) {
        Element variable = element(getCurrentPath());
        if (variable != null && tree.getInitializer() != null) {
            Set<String> around = lifted;
            lifted = variable.getKind().isField() ? lifted : reader.lifted(getCurrentPath(), variable, around);
            assign(variable, variables.self(), valueOf(tree.getInitializer()), tree);
            lifted = around;
        }
        return null;
    }

    @Override
    public @Nullable Value visitEnhancedForLoop(EnhancedForLoopTree tree, @Nullable Void unused) {
        Value source = valueOf(tree.getExpression());
        Value holder = source;
        if (!source.type().startsWith("[")) {
            Use iterator = method.add(
                    Use.Kind.VIRTUAL,
                    ITERATOR.on(typeOf(tree.getExpression())),
                    List.of(source),
                    place(tree.getExpression()));
            holder = new Value.Result(iterator, "java/util/Iterator");
        }
        Element variable = element(pathTo(tree.getVariable()));
        if (variable != null) {
            variables.set(variable, new Value.Held(holder, null, descriptors.name(variable.asType())));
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
        return variable.getKind().isField() ? field(variable, variables.self(), tree) : variables.get(variable, type());
    }

    @Override
    public Value visitMemberSelect(MemberSelectTree tree, @Nullable Void unused) {
        Value holder = valueOf(tree.getExpression());
        String name = tree.getIdentifier().toString();
        if (name.equals("class")) {
            return new Value.ClassLiteral(typeOf(tree.getExpression()));
        }
        return element(getCurrentPath()) instanceof VariableElement field && !name.equals("this")
                ? field(field, holder, tree)
                : Value.unknown(type());
    }

    private Value field(VariableElement field, Value holder, Tree tree) {
        Tree parent = getCurrentPath().getParentPath().getLeaf();
        boolean label = parent instanceof CaseTree rule
                ? !tree.equals(rule.getBody())
                : parent.getKind().name().endsWith("CASE_LABEL");
        if (field.getConstantValue() != null || label) {
            return Value.unknown(type());
        }
        return field.getModifiers().contains(Modifier.STATIC)
                ? new Value.Result(
                        method.add(Use.Kind.READ_STATIC, descriptors.member(field), List.of(), place(tree)), type())
                : new Value.Held(holder, descriptors.member(field), type());
    }

    @Override
    public Value visitArrayAccess(ArrayAccessTree tree, @Nullable Void unused) {
        Value array = valueOf(tree.getExpression());
        scan(tree.getIndex(), null);
        return new Value.Held(array, null, type());
    }

    @Override
    public Value visitNewArray(NewArrayTree tree, @Nullable Void unused) {
        scan(tree.getDimensions(), null);
        List<Value> elements = tree.getInitializers() == null ? List.of() : valuesOf(tree.getInitializers());
        boolean empty = tree.getDimensions().isEmpty()
                ? elements.isEmpty()
                : tree.getDimensions().get(0) instanceof LiteralTree length
                        && length.getValue() instanceof Integer count
                        && count == 0;
        return empty ? new Value.Empty(type()) : new Value.Made(elements, type());
    }

    @Override
    public Value visitTypeCast(TypeCastTree tree, @Nullable Void unused) {
        Value value = valueOf(tree.getExpression());
        return type().equals(Member.OBJECT) ? value : value.as(type());
    }

    @Override
    public Value visitBinary(BinaryTree tree, @Nullable Void unused) {
        Value left = valueOf(tree.getLeftOperand());
        Value right = valueOf(tree.getRightOperand());
        // No other operator takes two entities.
        if (typeOf(tree.getLeftOperand()).equals(Member.ENTITY)
                && typeOf(tree.getRightOperand()).equals(Member.ENTITY)) {
            method.add(Use.Kind.COMPARE, Use.SAME_ENTITY, List.of(left, right), place(tree));
        }
        return combine(left, right, tree.getRightOperand());
    }

    private Value combine(Value left, Value right, Tree at) {
        return type().equals(STRING)
                ? new Value.Made(List.of(method.textOf(left, place(at)), method.textOf(right, place(at))), STRING)
                : new Value.Made(List.of(left, right), "");
    }

    @Override
    public Value visitAssignment(AssignmentTree tree, @Nullable Void unused) {
        return store(tree.getVariable(), old -> valueOf(tree.getExpression()));
    }

    @Override
    public Value visitCompoundAssignment(CompoundAssignmentTree tree, @Nullable Void unused) {
        return store(tree.getVariable(), old -> combine(old, valueOf(tree.getExpression()), tree.getExpression()));
    }

    @Override
    public Value visitUnary(UnaryTree tree, @Nullable Void unused) {
        return STEPS.contains(tree.getKind())
                ? store(tree.getExpression(), old -> old)
                : new Value.Made(List.of(valueOf(tree.getExpression())), "");
    }

    private Value store(ExpressionTree target, UnaryOperator<Value> change) {
        int before = method.uses().size();
        Value old = valueOf(target);
        if (getCurrentPath().getLeaf() instanceof AssignmentTree
                && method.uses().size() > before
                && old instanceof Value.Result read
                && read.use().kind() == Use.Kind.READ_STATIC) {
            method.uses().remove(method.uses().size() - 1);
        }
        Value value = change.apply(old);
        Element variable = target instanceof ArrayAccessTree ? null : element(pathTo(target));
        Value holder = old instanceof Value.Held held ? held.holder() : old;
        if (variable == null) {
            method.add(Use.Kind.STORE, Use.ELEMENT, List.of(holder, value), place(target));
        } else {
            assign(variable, holder, value, target);
        }
        return value;
    }

    private void assign(Element variable, Value holder, Value value, Tree at) {
        if (!variable.getKind().isField()) {
            String declared = descriptors.name(variable.asType());
            variables.set(variable, value.type().isEmpty() == declared.isEmpty() ? value : value.as(declared));
        } else if (variable.getModifiers().contains(Modifier.STATIC)) {
            method.add(Use.Kind.WRITE_STATIC, descriptors.member(variable), List.of(value), place(at));
        } else {
            method.add(Use.Kind.STORE, descriptors.member(variable), List.of(holder, value), place(at));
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
        WrongKind.check(reader, getCurrentPath(), callee, this::place);
        List<Value> operands = new ArrayList<>();
        if (!callee.getModifiers().contains(Modifier.STATIC)) {
            operands.add(receiver == null ? receiverOf(callee) : receiver);
        }
        addArguments(callee, arguments, operands);
        return new Value.Result(call(callee, qualifier, operands, select, ""), type());
    }

    /** An unqualified call may go to an enclosing object, and Object's own methods need the right class. */
    private Value receiverOf(ExecutableElement callee) {
        String declaring = descriptors.member(callee).owner();
        return variables
                .self()
                .as(declaring.startsWith("java/lang/") ? method.owner().name() : declaring);
    }

    @Override
    public Value visitNewClass(NewClassTree tree, @Nullable Void unused) {
        scan(tree.getEnclosingExpression(), null);
        List<Value> arguments = valuesOf(tree.getArguments());
        scan(tree.getClassBody(), null);
        if (!(element(getCurrentPath()) instanceof ExecutableElement constructor)) {
            return unresolved();
        }
        Member target = descriptors.member(constructor);
        List<Value> operands = new ArrayList<>(List.of(Value.unknown(target.owner())));
        addArguments(constructor, arguments, operands);
        return new Value.Result(method.add(Use.Kind.NEW, target, operands, place(tree)), target.owner());
    }

    @Override
    public Value visitMemberReference(MemberReferenceTree tree, @Nullable Void unused) {
        ExpressionTree qualifier = tree.getQualifierExpression();
        Value receiver = valueOf(qualifier);
        if (!(element(getCurrentPath()) instanceof ExecutableElement callee)) {
            return unresolved();
        }
        List<Value> operands = callee.getModifiers().contains(Modifier.STATIC) ? List.of() : List.of(receiver);
        Use use = tree.getMode() == MemberReferenceTree.ReferenceMode.NEW
                ? method.add(Use.Kind.NEW, descriptors.member(callee), operands, place(tree), type())
                : call(callee, qualifier, operands, tree, type());
        return new Value.Result(use, type());
    }

    @Override
    public Value visitLambdaExpression(LambdaExpressionTree tree, @Nullable Void unused) {
        ClassCode owner = method.owner();
        Member id = new Member(owner.name(), "lambda$" + owner.methods().size(), "()V");
        MethodCode lambda = owner.declare(id, method.label());
        Variables inner = new Variables(lambda, variables);
        Value value = new BodyScanner(reader, lambda, lifted, inner).scan(pathTo(tree.getBody()), null);
        if (tree.getBody() instanceof ExpressionTree && value != null) {
            lambda.returned().add(value);
        }
        return new Value.Result(method.add(Use.Kind.CALL, id, inner.captures(), place(tree), type()), type());
    }

    private Use call(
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
            return method.add(Use.Kind.CALL, target, operands, place(at), implemented);
        }
        // The receiver's class, as in a class file. A type variable's may be a bound that lacks the method.
        TypeMirror receiver = qualifier == null ? null : reader.trees().getTypeMirror(pathTo(qualifier));
        boolean narrows = receiver != null
                && receiver.getKind() == TypeKind.DECLARED
                && !target.owner().equals(Member.OBJECT);
        return method.add(
                Use.Kind.VIRTUAL,
                narrows ? target.on(descriptors.name(receiver)) : target,
                operands,
                place(at),
                implemented);
    }

    private void addArguments(ExecutableElement callee, List<Value> arguments, List<Value> operands) {
        if (Descriptors.takesOuter(callee)) operands.add(Value.unknown(""));
        int last = callee.getParameters().size() - 1;
        if (!callee.isVarArgs()
                || arguments.size() < last
                || (arguments.size() == last + 1 && arguments.get(last).type().startsWith("[L"))) {
            operands.addAll(arguments);
        } else {
            operands.addAll(arguments.subList(0, last));
            String array = descriptors.name(callee.getParameters().get(last).asType());
            operands.add(new Value.Made(arguments.subList(last, arguments.size()), array));
        }
    }

    private Value unresolved() {
        reader.noteError();
        return Value.unknown("");
    }

    private Use.Place place(Tree tree) {
        return reader.place(method, tree, lifted);
    }
}
