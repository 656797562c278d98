package dev.mecs.processor.analysis.read;

import java.nio.ByteBuffer;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/** Parses class files of any version. ASM rejects those newer than itself, though the parts read here do not change. */
public final class ClassNodes {
    private static final int VERSION_OFFSET = 4;

    private ClassNodes() {}

    /** Takes the options of {@link ClassReader}. The node has the file's own version, so it can be written back. */
    public static ClassNode parse(byte[] bytes, int options) {
        ByteBuffer lowered = ByteBuffer.wrap(bytes.clone());
        int version = lowered.getInt(VERSION_OFFSET);
        lowered.putInt(VERSION_OFFSET, Opcodes.V17);
        ClassNode node = new ClassNode();
        new ClassReader(lowered.array()).accept(node, options);
        node.version = version;
        return node;
    }
}
