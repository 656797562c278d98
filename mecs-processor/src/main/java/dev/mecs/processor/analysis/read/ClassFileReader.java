package dev.mecs.processor.analysis.read;

import dev.mecs.processor.analysis.ir.ClassCode;
import dev.mecs.processor.analysis.ir.Member;
import dev.mecs.processor.analysis.ir.MethodCode;
import dev.mecs.processor.analysis.ir.Operation;
import dev.mecs.processor.analysis.ir.Suppressions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.signature.SignatureReader;
import org.objectweb.asm.signature.SignatureVisitor;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;

/** Converts a class file into a {@link ClassCode}. Method bodies are read only when they are first needed. */
final class ClassFileReader {

    private ClassFileReader() {}

    /** Returns empty if the class file is malformed. The compiler or the JVM reports that where it matters. */
    static Optional<ClassCode> read(byte[] bytes, Suppressions suppressions) {
        try {
            return Optional.of(summarise(ClassNodes.parse(bytes, ClassReader.SKIP_FRAMES), suppressions));
        } catch (RuntimeException malformed) {
            return Optional.empty();
        }
    }

    private static ClassCode summarise(ClassNode node, Suppressions suppressions) {
        List<String> supertypes = Stream.concat(Stream.ofNullable(node.superName), node.interfaces.stream())
                .toList();
        Set<ClassCode.Trait> traits = EnumSet.noneOf(ClassCode.Trait.class);
        if ((node.access & Opcodes.ACC_ABSTRACT) != 0) traits.add(ClassCode.Trait.ABSTRACT);
        if ((node.access & Opcodes.ACC_ENUM) != 0) traits.add(ClassCode.Trait.ENUM);
        if ("java/lang/Record".equals(node.superName)) traits.add(ClassCode.Trait.RECORD);
        if (!Collections.disjoint(annotationsOf(node.invisibleAnnotations), ClassCode.DATA_ANNOTATIONS)) {
            traits.add(ClassCode.Trait.DATA);
        }
        if (annotationsOf(node.invisibleAnnotations).contains("Component")) traits.add(ClassCode.Trait.COMPONENT);
        if (hasViewScope(node)) traits.add(ClassCode.Trait.VIEW_SCOPE);
        if (isKotlin(node)) traits.add(ClassCode.Trait.KOTLIN);
        ClassCode code =
                new ClassCode(node.name, supertypes, traits, Objects.requireNonNullElse(node.sourceFile, ""), null);
        if (ClassCode.isGenerated(code.name(), supertypes)) {
            return code;
        }
        node.fields.forEach(field -> code.fields().put(field.name, field(code, field, suppressions)));
        for (MethodNode method : node.methods) {
            if ((method.access & Opcodes.ACC_NATIVE) != 0) {
                Member id = new Member(code.name(), method.name, method.desc);
                code.declare(id, id.label(), MethodCode.Form.NATIVE);
            } else if (method.instructions.size() > 0 && !isImplicitInRecord(method)) {
                readMethod(code, method, suppressions);
            }
        }
        return code;
    }

    private static ClassCode.FieldCode field(ClassCode code, FieldNode field, Suppressions suppressions) {
        Set<ClassCode.FieldTrait> traits = EnumSet.noneOf(ClassCode.FieldTrait.class);
        if ((field.access & Opcodes.ACC_STATIC) != 0) traits.add(ClassCode.FieldTrait.STATIC);
        if ((field.access & Opcodes.ACC_TRANSIENT) != 0) traits.add(ClassCode.FieldTrait.TRANSIENT);
        if ((field.access & Opcodes.ACC_FINAL) == 0) traits.add(ClassCode.FieldTrait.REASSIGNABLE);
        if ((field.access & Opcodes.ACC_SYNTHETIC) != 0) traits.add(ClassCode.FieldTrait.SYNTHETIC);
        return new ClassCode.FieldCode(
                new Member(code.name(), field.name, field.desc),
                traits,
                mentions(Objects.requireNonNullElse(field.signature, field.desc)),
                suppressions.onField(field.name));
    }

    private static void readMethod(ClassCode code, MethodNode node, Suppressions suppressions) {
        Member id = new Member(code.name(), node.name, node.desc);
        String around = node.name.replaceFirst("^lambda\\$(.+)\\$\\d+$", "$1");
        String named = !around.equals(node.name) && around.equals("new")
                ? Member.CONSTRUCTOR
                : around.equals("static") ? Member.STATIC_INITIALISER : around;
        MethodCode method = code.declare(
                id,
                new Member(code.name(), named, "").label(),
                (node.access & Opcodes.ACC_STATIC) != 0 ? MethodCode.Form.STATIC : MethodCode.Form.INSTANCE);
        method.readLater(() -> new BytecodeScanner(method, node, suppressions).read());
        Set<String> annotations = annotationsOf(node.invisibleAnnotations);
        if (annotations.isEmpty()) {
            return;
        }
        int line = Arrays.stream(node.instructions.toArray())
                .filter(LineNumberNode.class::isInstance)
                .mapToInt(instruction -> ((LineNumberNode) instruction).line)
                .findFirst()
                .orElse(0);
        List<String> constructed = new ArrayList<>();
        Type[] parameters = Type.getArgumentTypes(node.desc);
        List<Set<String>> parameterAnnotations = new ArrayList<>();
        for (int i = 0; i < parameters.length; i++) {
            parameterAnnotations.add(annotationsOf(
                    node.invisibleParameterAnnotations == null ? null : node.invisibleParameterAnnotations[i]));
            if (!Collections.disjoint(parameterAnnotations.get(i), ClassCode.CONSTRUCTED_ANNOTATIONS)) {
                constructed.add(parameters[i].getInternalName());
            }
        }
        List<String> given = mentions(Objects.requireNonNullElse(node.signature, node.desc));
        given.removeAll(constructed);
        code.entries()
                .add(new ClassCode.Entry(
                        new Operation.Site(method, null, line, suppressions.atLine(line)),
                        annotations,
                        given,
                        constructed,
                        parameterAnnotations));
    }

    private static boolean isKotlin(ClassNode node) {
        return node.visibleAnnotations != null
                && node.visibleAnnotations.stream().anyMatch(annotation -> annotation.desc.equals("Lkotlin/Metadata;"));
    }

    /** ASM gives an enum constant as its type and its name. */
    private static boolean hasViewScope(ClassNode node) {
        return Stream.ofNullable(node.invisibleAnnotations)
                .flatMap(List::stream)
                .flatMap(annotation -> Stream.ofNullable(annotation.values).flatMap(List::stream))
                .anyMatch(value -> value instanceof String[] constant
                        && constant[0].equals("L" + ClassCode.ANNOTATIONS + "Scope;")
                        && constant[1].equals("VIEW"));
    }

    private static boolean isImplicitInRecord(MethodNode method) {
        return (method.access & Opcodes.ACC_FINAL) != 0
                && Arrays.stream(method.instructions.toArray())
                        .anyMatch(instruction -> instruction instanceof InvokeDynamicInsnNode dynamic
                                && dynamic.bsm.getOwner().equals("java/lang/runtime/ObjectMethods"));
    }

    private static Set<String> annotationsOf(@Nullable List<AnnotationNode> annotations) {
        return Stream.ofNullable(annotations)
                .flatMap(List::stream)
                .map(annotation -> Type.getType(annotation.desc).getInternalName())
                .filter(name -> name.startsWith(ClassCode.ANNOTATIONS))
                .map(Member::simpleName)
                .collect(Collectors.toSet());
    }

    private static List<String> mentions(String signature) {
        List<String> classes = new ArrayList<>();
        new SignatureReader(signature).accept(new SignatureVisitor(Opcodes.ASM9) {
            @Override
            public void visitClassType(String name) {
                classes.add(name);
            }
        });
        return classes;
    }
}
