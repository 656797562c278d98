package dev.mecs.processor.analysis;

import dev.mecs.processor.analysis.ir.Member;
import dev.mecs.processor.analysis.ir.MethodCode;
import dev.mecs.processor.analysis.read.ClassNodes;
import dev.mecs.processor.analysis.read.Program;
import dev.mecs.processor.model.GameModel;
import dev.mecs.processor.model.MethodModel;
import java.util.Arrays;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * The results of the body analysis that a game's registry passes to the runtime. javac shows bodies only after the
 * registry's source is generated, so the source has safe defaults, which are replaced in the class file. There they
 * survive the shrinking and merging of jars.
 *
 * @param uncheckedMethods the methods that must never be skipped, as {@code GameDescriptor.Builder} takes them
 * @param makesVisibleTo whether the simulation makes a {@code VisibleTo}
 */
record RegistryConstants(String uncheckedMethods, boolean makesVisibleTo) {
    /** A constant has at most 65,535 bytes, and a character at most three. */
    private static final int MAX_LENGTH = 21_000;

    static RegistryConstants of(
            GameModel game, Program program, Predicate<MethodCode> unchecked, Predicate<MethodCode> makesVisibleTo) {
        String names = methodsOf(game, program, unchecked).sorted().collect(Collectors.joining(" "));
        return new RegistryConstants(
                names.length() > MAX_LENGTH ? "*" : names,
                methodsOf(game, program, makesVisibleTo).findAny().isPresent());
    }

    private static Stream<String> methodsOf(GameModel game, Program program, Predicate<MethodCode> wanted) {
        return game.modules().stream()
                .flatMap(module -> module.methods().stream())
                .filter(method -> program.find(Member.internalName(method.owner())).stream()
                        .flatMap(code -> code.entries().stream())
                        .map(entry -> entry.site().method())
                        .filter(body -> body.id().name().equals(method.name()))
                        .anyMatch(wanted))
                .map(MethodModel::canonicalName);
    }

    /** The class file of a registry, with these constants. */
    byte[] writeInto(byte[] registry) {
        ClassNode node = ClassNodes.parse(registry, 0);
        for (MethodNode method : node.methods) {
            if (method.name.equals("uncheckedMethods")) {
                replaceConstant(method, new LdcInsnNode(uncheckedMethods));
            } else if (method.name.equals("makesVisibleTo")) {
                replaceConstant(method, new InsnNode(makesVisibleTo ? Opcodes.ICONST_1 : Opcodes.ICONST_0));
            }
        }
        // A new constant pool, so that the bytes do not depend on what an earlier build wrote.
        ClassWriter writer = new ClassWriter(0);
        node.accept(writer);
        return writer.toByteArray();
    }

    private static void replaceConstant(MethodNode method, AbstractInsnNode constant) {
        Arrays.stream(method.instructions.toArray())
                .filter(instruction -> instruction.getOpcode() >= 0)
                .findFirst()
                .ifPresent(first -> method.instructions.set(first, constant));
    }
}
