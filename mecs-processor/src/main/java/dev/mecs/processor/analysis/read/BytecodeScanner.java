package dev.mecs.processor.analysis.read;

import dev.mecs.processor.analysis.ir.Member;
import dev.mecs.processor.analysis.ir.MethodCode;
import dev.mecs.processor.analysis.ir.Operation;
import dev.mecs.processor.analysis.ir.Suppressions;
import dev.mecs.processor.analysis.ir.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.MultiANewArrayInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.objectweb.asm.tree.analysis.SourceValue;

/**
 * Converts the bytecode of one method into {@link Operation}s. ASM's analyser finds the instructions that produce each
 * operand.
 */
final class BytecodeScanner {
    /** The descriptors of the primitives, in the order of their codes in NEWARRAY. */
    private static final String ARRAY_TYPES = "ZCFDBSIJ";

    private final MethodCode method;
    private final MethodNode node;
    private final Suppressions suppressions;
    private final Map<AbstractInsnNode, List<? extends SourceValue>> inputs = new HashMap<>();
    private final Map<AbstractInsnNode, Value> values = new HashMap<>();
    // Placeholders for values that a loop uses before the instruction that produces them has been read.
    private final Map<AbstractInsnNode, List<Value>> awaited = new HashMap<>();
    private final Set<AbstractInsnNode> inAsserts = new HashSet<>();
    private final Set<AbstractInsnNode> escaped = new HashSet<>();
    private int line;
    private boolean asserted;

    BytecodeScanner(MethodCode method, MethodNode node, Suppressions suppressions) {
        this.method = method;
        this.node = node;
        this.suppressions = suppressions;
    }

    void read() {
        findAsserts();
        try {
            new Analyzer<>(new Inputs()).analyze(method.owner().name(), node);
        } catch (AnalyzerException unverifiable) {
            // The calls are still seen, without their operands.
            inputs.clear();
        }
        for (AbstractInsnNode instruction : node.instructions) {
            if (instruction instanceof LineNumberNode number) {
                line = number.line;
            } else if (instruction.getOpcode() >= 0) {
                asserted = inAsserts.contains(instruction);
                List<Value> operands = inputs.getOrDefault(instruction, List.of()).stream()
                        .map(this::valueOf)
                        .toList();
                values.put(instruction, read(instruction, operands));
                if (escaped.contains(instruction)) {
                    method.add(Operation.Kind.ASSIGN, Operation.VARIABLE, List.of(), site());
                }
            }
        }
        awaited.forEach((instruction, later) -> later.add(values.getOrDefault(instruction, Value.unknown(""))));
    }

    /** An assert is what a jump skips when the class's {@code $assertionsDisabled} is set, up to its throw. */
    private void findAsserts() {
        for (AbstractInsnNode start : node.instructions) {
            if (start instanceof FieldInsnNode flag
                    && flag.name.equals("$assertionsDisabled")
                    && start.getNext().getOpcode() == Opcodes.IFNE) {
                for (AbstractInsnNode at = start; at != null && !makesAssertionError(at); at = at.getNext()) {
                    inAsserts.add(at);
                }
            }
        }
    }

    private static boolean makesAssertionError(AbstractInsnNode instruction) {
        return instruction instanceof TypeInsnNode made && made.desc.equals("java/lang/AssertionError");
    }

    private Value valueOf(SourceValue source) {
        List<Value> alternatives = source.insns.stream()
                .filter(instruction -> instruction.getOpcode() != Opcodes.ACONST_NULL)
                .sorted(Comparator.comparingInt(
                        instruction -> instruction.getOpcode() < 0 ? -1 : node.instructions.indexOf(instruction)))
                .map(instruction -> values.containsKey(instruction)
                        ? values.get(instruction)
                        : new Value.AnyOf(awaited.computeIfAbsent(instruction, key -> new ArrayList<>()), ""))
                .toList();
        List<String> types = alternatives.stream()
                .map(Value::type)
                .filter(type -> !type.isEmpty())
                .distinct()
                .toList();
        boolean alike = types.size() == 1
                && alternatives.stream().noneMatch(each -> each.type().isEmpty());
        return Value.anyOf(alternatives, types.isEmpty() ? "" : alike ? types.get(0) : Member.OBJECT);
    }

    private Value read(AbstractInsnNode instruction, List<Value> operands) {
        if (instruction instanceof MethodInsnNode call) return call(call, operands);
        if (instruction instanceof InvokeDynamicInsnNode dynamic) return dynamic(dynamic, operands);
        if (instruction instanceof FieldInsnNode field) return field(field, operands);
        int opcode = instruction.getOpcode();
        if (operands.isEmpty()) return constant(instruction);
        Value first = operands.get(0);
        if (opcode >= Opcodes.IASTORE && opcode <= Opcodes.SASTORE) {
            method.add(Operation.Kind.STORE, Operation.ELEMENT, List.of(first, operands.get(2)), site());
            // An array's initialiser, and so a call's variable arguments, is a run of stores.
            if (first instanceof Value.NewArray) first.parts().add(operands.get(2));
        } else if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.ARETURN) {
            method.returned().add(first);
        } else if (opcode == Opcodes.ATHROW) {
            method.thrown().add(first);
        } else if (comparesEntities(opcode, operands)) {
            method.add(Operation.Kind.COMPARE, Operation.SAME_ENTITY, operands, site());
        }
        return resultOf(instruction, operands);
    }

    private Value resultOf(AbstractInsnNode instruction, List<Value> operands) {
        Value first = operands.get(0);
        return switch (instruction.getOpcode()) {
            case Opcodes.ASTORE -> first;
            case Opcodes.CHECKCAST -> first.as(((TypeInsnNode) instruction).desc);
            case Opcodes.AALOAD ->
                new Value.Load(
                        first,
                        null,
                        first.type().startsWith("[")
                                ? Member.typeName(Type.getType(first.type().substring(1)))
                                : Member.OBJECT);
            case Opcodes.ANEWARRAY ->
                newArray(
                        instruction,
                        Type.getObjectType(((TypeInsnNode) instruction).desc).getDescriptor());
            case Opcodes.NEWARRAY ->
                newArray(
                        instruction,
                        String.valueOf(ARRAY_TYPES.charAt(((IntInsnNode) instruction).operand - Opcodes.T_BOOLEAN)));
            case Opcodes.MULTIANEWARRAY -> newArrays(((MultiANewArrayInsnNode) instruction).desc, operands.size());
            default -> new Value.Computed(operands, "");
        };
    }

    private static boolean comparesEntities(int opcode, List<Value> operands) {
        return (opcode == Opcodes.IF_ACMPEQ || opcode == Opcodes.IF_ACMPNE)
                && operands.stream().allMatch(operand -> Member.mayBeEntity(operand.type()));
    }

    /** An empty array cannot change, so it is not tracked. */
    private Value newArray(AbstractInsnNode instruction, String element) {
        return instruction.getPrevious().getOpcode() == Opcodes.ICONST_0
                ? Value.unknown("[" + element)
                : newArrays("[" + element, 1);
    }

    private Value newArrays(String type, int dimensions) {
        Value array = new Value.NewArray(new ArrayList<>(), type, site());
        if (dimensions > 1) array.parts().add(newArrays(type.substring(1), dimensions - 1));
        return array;
    }

    private Value call(MethodInsnNode call, List<Value> operands) {
        Member target =
                new Member(call.owner, dropsSign(call) ? call.name.replace("ToRaw", "To") : call.name, call.desc);
        AbstractInsnNode allocation = target.isConstructor() && !operands.isEmpty()
                ? Objects.requireNonNull(inputs.get(call)).get(0).insns.stream()
                        .findFirst()
                        .orElse(null)
                : null;
        if (allocation != null && allocation.getOpcode() == Opcodes.NEW) {
            Value made = new Value.Result(method.add(Operation.Kind.NEW, target, operands, site()), call.owner);
            values.put(allocation, made);
            return made;
        }
        boolean virtual = call.getOpcode() == Opcodes.INVOKEVIRTUAL || call.getOpcode() == Opcodes.INVOKEINTERFACE;
        return new Value.Result(
                method.add(virtual ? Operation.Kind.VIRTUAL : Operation.Kind.CALL, target, operands, site()),
                Member.typeName(Type.getReturnType(call.desc)));
    }

    /** The NaNs of machines differ in their sign, so raw bits without that are as good as the canonical ones. */
    private static boolean dropsSign(MethodInsnNode call) {
        return call.owner.startsWith("java/lang/")
                && call.getNext() instanceof LdcInsnNode mask
                && (mask.cst.equals(Integer.MAX_VALUE) || mask.cst.equals(Long.MAX_VALUE))
                && (mask.getNext().getOpcode() == Opcodes.IAND || mask.getNext().getOpcode() == Opcodes.LAND);
    }

    private Value dynamic(InvokeDynamicInsnNode dynamic, List<Value> operands) {
        String type = Member.typeName(Type.getReturnType(dynamic.desc));
        if (dynamic.bsm.getOwner().equals("java/lang/invoke/StringConcatFactory")) {
            Type[] parts = Type.getArgumentTypes(dynamic.desc);
            List<Value> text = new ArrayList<>();
            for (int i = 0; i < operands.size(); i++) {
                text.add(method.textOf(Value.ofType(operands.get(i), parts[i].getDescriptor()), site()));
            }
            Arrays.stream(dynamic.bsmArgs).map(Value.Literal::new).forEach(text::add);
            return new Value.Computed(text, type);
        }
        Value value = new Value.Computed(operands, type);
        for (Object argument : dynamic.bsmArgs) {
            if (argument instanceof Handle handle && handle.getTag() >= Opcodes.H_INVOKEVIRTUAL) {
                Operation.Kind kind = switch (handle.getTag()) {
                    case Opcodes.H_INVOKEVIRTUAL, Opcodes.H_INVOKEINTERFACE -> Operation.Kind.VIRTUAL;
                    case Opcodes.H_NEWINVOKESPECIAL -> Operation.Kind.NEW;
                    default -> Operation.Kind.CALL;
                };
                // An unbound reference's receiver is the first parameter of the type that the call site gives it.
                String owner = kind == Operation.Kind.VIRTUAL
                                && operands.isEmpty()
                                && dynamic.bsmArgs.length > 2
                                && dynamic.bsmArgs[2] instanceof Type site
                        ? Member.typeName(site.getArgumentTypes()[0])
                        : handle.getOwner();
                Member target = new Member(owner, handle.getName(), handle.getDesc());
                value = new Value.Result(method.add(kind, target, operands, site(), type), type);
            }
        }
        return value;
    }

    private Value field(FieldInsnNode field, List<Value> operands) {
        Member target = new Member(field.owner, field.name, field.desc);
        String type = Member.typeName(Type.getType(field.desc));
        Operation.Kind kind = switch (field.getOpcode()) {
            case Opcodes.GETSTATIC -> Operation.Kind.READ_STATIC;
            case Opcodes.PUTSTATIC -> Operation.Kind.WRITE_STATIC;
            default -> Operation.Kind.STORE;
        };
        return field.getOpcode() == Opcodes.GETFIELD
                ? new Value.Load(Value.anyOf(operands, field.owner), target, type)
                : new Value.Result(method.add(kind, target, operands, site()), type);
    }

    private Operation.Site site() {
        return new Operation.Site(method, null, line, suppressions.atLine(line), asserted);
    }

    private static Value constant(AbstractInsnNode instruction) {
        if (instruction.getOpcode() == Opcodes.ICONST_0) return new Value.Literal(0);
        if (instruction instanceof IntInsnNode number) return new Value.Literal(number.operand);
        Object constant = instruction instanceof LdcInsnNode loaded ? loaded.cst : null;
        if (constant instanceof Type type) return new Value.ClassLiteral(Member.typeName(type));
        return constant instanceof String ? new Value.Literal(constant) : Value.unknown("");
    }

    /** Notes each instruction's inputs, looking through loads, stores and copies to what made them. */
    private final class Inputs extends SourceInterpreter {
        private int parameters;

        Inputs() {
            super(Opcodes.ASM9);
        }

        @Override
        public SourceValue newParameterValue(boolean isInstanceMethod, int local, Type type) {
            LabelNode placeholder = new LabelNode();
            values.put(placeholder, new Value.Parameter(method, parameters++, Member.typeName(type)));
            return new SourceValue(type.getSize(), placeholder);
        }

        @Override
        public SourceValue newExceptionValue(TryCatchBlockNode block, Frame<SourceValue> frame, Type type) {
            values.putIfAbsent(block.handler, new Value.Caught(type.getInternalName()));
            return new SourceValue(1, block.handler);
        }

        @Override
        public SourceValue copyOperation(AbstractInsnNode instruction, SourceValue value) {
            noteEscapes(instruction, value);
            int opcode = instruction.getOpcode();
            if (opcode < Opcodes.ISTORE || opcode > Opcodes.ASTORE || !inAsserts.contains(instruction)) return value;
            inputs.put(instruction, List.of(value));
            return super.copyOperation(instruction, value);
        }

        /** Notes the stores of an assert that code outside it reads. */
        private void noteEscapes(AbstractInsnNode reader, SourceValue value) {
            for (AbstractInsnNode store : inAsserts.isEmpty() ? Set.<AbstractInsnNode>of() : value.insns) {
                boolean outside = inAsserts.contains(store) && !inAsserts.contains(reader);
                // The assert's detail message reads only the store, while code after the assert may also get the
                // earlier value.
                if (outside && value.insns.size() > 1) escaped.add(store);
            }
        }

        @Override
        public SourceValue unaryOperation(AbstractInsnNode instruction, SourceValue value) {
            inputs.put(instruction, List.of(value));
            return super.unaryOperation(instruction, value);
        }

        @Override
        public SourceValue binaryOperation(AbstractInsnNode instruction, SourceValue first, SourceValue second) {
            inputs.put(instruction, List.of(first, second));
            return super.binaryOperation(instruction, first, second);
        }

        @Override
        public SourceValue ternaryOperation(
                AbstractInsnNode instruction, SourceValue first, SourceValue second, SourceValue third) {
            inputs.put(instruction, List.of(first, second, third));
            return super.ternaryOperation(instruction, first, second, third);
        }

        @Override
        public SourceValue naryOperation(AbstractInsnNode instruction, List<? extends SourceValue> all) {
            inputs.put(instruction, all);
            return super.naryOperation(instruction, all);
        }
    }
}
