package dev.mecs.processor.dev.classes;

import dev.mecs.processor.analysis.read.ClassNodes;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.MultiANewArrayInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** What dev mode needs to know of one class file: its code without line numbers, and what that refers to. */
public final class ClassSummary {
    private static final Pattern CLASS_IN_DESCRIPTOR = Pattern.compile("L([^;<:]+)[;<]");
    private static final Pattern GIVES_REGISTRY = Pattern.compile("\\(\\)Ldev/mecs/runtime/(Game|View)Registry;");

    /** A field or a method. Class names here and everywhere in this package have slashes. */
    record MemberRef(String owner, String name, String descriptor) {
        @Override
        public String toString() {
            String type = simpleName(owner);
            return name.equals("<clinit>")
                    ? "the static fields of " + type
                    : name.equals("<init>")
                            ? "the constructor of " + type
                            : type + "." + name.replaceAll("^lambda\\$(.*)\\$\\d+$", "$1");
        }
    }

    /**
     * A method's body.
     *
     * @param code equal for two bodies that do the same
     * @param made the classes that it makes objects of
     */
    record Body(boolean isStatic, ByteBuffer code, Set<MemberRef> calls, Set<MemberRef> statics, Set<String> made) {}

    final String name;
    final byte[] bytes;
    final ByteBuffer code;
    final boolean isRegistry;
    final boolean isValue;
    final List<String> supertypes = new ArrayList<>();
    final Map<MemberRef, Body> methods = new LinkedHashMap<>();
    final Map<MemberRef, Integer> access = new HashMap<>();
    final Set<MemberRef> usedInOthers = new HashSet<>();
    private final Set<String> references = new HashSet<>();
    private final String source;

    public ClassSummary(byte[] bytes) {
        this.bytes = bytes;
        ClassNode node = ClassNodes.parse(bytes, ClassReader.SKIP_DEBUG);
        name = node.name;
        source = name.substring(0, name.lastIndexOf('/') + 1)
                + ClassNodes.parse(bytes, ClassReader.SKIP_CODE).sourceFile;
        isValue = (node.access & Opcodes.ACC_ENUM) != 0 || "java/lang/Record".equals(node.superName);
        isRegistry = name.endsWith("Registry")
                && node.methods.stream()
                        .anyMatch(method -> method.name.equals("get")
                                && GIVES_REGISTRY.matcher(method.desc).matches());
        if (node.superName != null) supertypes.add(node.superName);
        supertypes.addAll(node.interfaces);
        references.addAll(supertypes);
        if (node.permittedSubclasses != null) references.addAll(node.permittedSubclasses);
        // The JVM checks that a nested class is the one that its outer class finds, so a new one needs a new outer.
        node.innerClasses.stream()
                .filter(inner -> name.equals(inner.outerName))
                .forEach(inner -> references.add(inner.name));
        referTo(node.signature);
        for (FieldNode field : node.fields) {
            access.put(new MemberRef(name, field.name, field.desc), field.access);
            referTo(field.desc);
            referTo(field.signature);
        }
        node.methods.forEach(this::read);
        code = codeOf(node::accept);
    }

    private static ByteBuffer codeOf(Consumer<ClassWriter> contents) {
        ClassWriter writer = new ClassWriter(0);
        contents.accept(writer);
        return ByteBuffer.wrap(writer.toByteArray());
    }

    private void read(MethodNode method) {
        ByteBuffer alone = codeOf(writer -> {
            writer.visit(Opcodes.V17, 0, name, null, "java/lang/Object", null);
            method.accept(writer);
        });
        Body body = new Body(
                (method.access & Opcodes.ACC_STATIC) != 0, alone, new HashSet<>(), new HashSet<>(), new HashSet<>());
        MemberRef id = new MemberRef(name, method.name, method.desc);
        methods.put(id, body);
        access.put(id, method.access);
        referTo(method.desc);
        referTo(method.signature);
        method.tryCatchBlocks.forEach(block -> referToClass(block.type));
        method.instructions.forEach(instruction -> read(instruction, body));
    }

    private void read(AbstractInsnNode instruction, Body body) {
        int opcode = instruction.getOpcode();
        if (instruction instanceof MethodInsnNode call) {
            body.calls.add(use(call.owner, call.name, call.desc));
            if (call.name.equals("<init>")) body.made.add(call.owner);
        } else if (instruction instanceof FieldInsnNode field) {
            MemberRef used = use(field.owner, field.name, field.desc);
            if (opcode == Opcodes.GETSTATIC || opcode == Opcodes.PUTSTATIC) body.statics.add(used);
        } else if (instruction instanceof TypeInsnNode type) {
            referToClass(type.desc);
        } else if (instruction instanceof MultiANewArrayInsnNode array) {
            referTo(array.desc);
        } else if (instruction instanceof LdcInsnNode constant) {
            readConstant(constant.cst, body);
        } else if (instruction instanceof InvokeDynamicInsnNode dynamic) {
            referTo(dynamic.desc);
            for (Object argument : dynamic.bsmArgs) readConstant(argument, body);
        }
    }

    private void readConstant(Object constant, Body body) {
        if (constant instanceof Type type) {
            referTo(type.getDescriptor());
        } else if (constant instanceof Handle handle) {
            body.calls.add(use(handle.getOwner(), handle.getName(), handle.getDesc()));
            if (handle.getTag() == Opcodes.H_NEWINVOKESPECIAL) body.made.add(handle.getOwner());
        }
    }

    private MemberRef use(String owner, String member, String descriptor) {
        referToClass(owner);
        referTo(descriptor);
        MemberRef used = new MemberRef(owner, member, descriptor);
        if (!owner.equals(name)) usedInOthers.add(used);
        return used;
    }

    private void referToClass(@Nullable String type) {
        if (type == null) return;
        if (type.startsWith("[")) referTo(type);
        else references.add(type);
    }

    private void referTo(@Nullable String descriptor) {
        if (descriptor != null) {
            CLASS_IN_DESCRIPTOR.matcher(descriptor).results().forEach(found -> references.add(found.group(1)));
        }
    }

    static String simpleName(String name) {
        return name.substring(name.lastIndexOf('/') + 1).replace('$', '.');
    }

    public String name() {
        return name;
    }

    /** Its source file, with the folders of its package. */
    public String source() {
        return source;
    }

    /** The classes that it must be linked against. */
    Set<String> references() {
        return references;
    }

    /**
     * The class file with public access to all that other classes may use. A package does not span class loaders, so a
     * class that is loaded again could not otherwise reach those that have stayed.
     */
    byte[] opened(Set<MemberRef> usedByOthers) {
        ClassNode node = ClassNodes.parse(bytes, 0);
        node.access |= Opcodes.ACC_PUBLIC;
        for (FieldNode field : node.fields) {
            field.access = opened(new MemberRef(name, field.name, field.desc), field.access, usedByOthers);
        }
        for (MethodNode method : node.methods) {
            method.access = opened(new MemberRef(name, method.name, method.desc), method.access, usedByOthers);
        }
        return codeOf(node::accept).array();
    }

    private static int opened(MemberRef member, int flags, Set<MemberRef> usedByOthers) {
        boolean stays = member.name.equals("<clinit>")
                || ((flags & Opcodes.ACC_PRIVATE) != 0 && !usedByOthers.contains(member));
        return stays ? flags : (flags & ~(Opcodes.ACC_PRIVATE | Opcodes.ACC_PROTECTED)) | Opcodes.ACC_PUBLIC;
    }
}
