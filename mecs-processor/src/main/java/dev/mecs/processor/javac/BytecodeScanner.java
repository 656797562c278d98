package dev.mecs.processor.javac;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.objectweb.asm.tree.analysis.SourceValue;

/** Turns the instructions of one method into uses. ASM's analyser tells which instructions gave each its inputs. */
final class BytecodeScanner {
    /** The descriptors of the primitives, in the order of their codes in NEWARRAY. */
    private static final String ARRAY_TYPES = "ZCFDBSIJ";

    private final MethodCode method;
    private final MethodNode node;
    private final Suppressions suppressions;
    private final Map<AbstractInsnNode, List<? extends SourceValue>> inputs = new HashMap<>();
    private final Map<AbstractInsnNode, Value> values = new HashMap<>();
    private int line;

    BytecodeScanner(MethodCode method, MethodNode node, Suppressions suppressions) {
        this.method = method;
        this.node = node;
        this.suppressions = suppressions;
    }

    void read() {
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
                List<Value> operands = inputs.getOrDefault(instruction, List.of()).stream()
                        .map(this::valueOf)
                        .toList();
                values.put(instruction, read(instruction, operands));
            }
        }
    }

    private Value valueOf(SourceValue source) {
        List<Value> alternatives = source.insns.stream()
                .filter(instruction -> instruction.getOpcode() != Opcodes.ACONST_NULL)
                .sorted(Comparator.comparingInt(
                        instruction -> instruction.getOpcode() < 0 ? -1 : node.instructions.indexOf(instruction)))
                .map(instruction -> values.getOrDefault(instruction, Value.unknown("")))
                .toList();
        return Value.anyOf(
                alternatives, alternatives.isEmpty() ? "" : alternatives.get(0).type());
    }

    private Value read(AbstractInsnNode instruction, List<Value> operands) {
        if (instruction instanceof MethodInsnNode call) return call(call, operands);
        if (instruction instanceof InvokeDynamicInsnNode dynamic) return dynamic(dynamic, operands);
        if (instruction instanceof FieldInsnNode field) return field(field, operands);
        int opcode = instruction.getOpcode();
        if (operands.isEmpty()) {
            return instruction instanceof LdcInsnNode constant ? constant(constant.cst) : Value.unknown("");
        }
        Value first = operands.get(0);
        if (opcode >= Opcodes.IASTORE && opcode <= Opcodes.SASTORE) {
            method.add(Use.Kind.STORE, Use.ELEMENT, List.of(first, operands.get(2)), place());
            // An array's initialiser, and so a call's variable arguments, is a run of stores.
            if (first instanceof Value.Made && first.parts() instanceof ArrayList<Value> elements) {
                elements.add(operands.get(2));
            }
        } else if (opcode == Opcodes.ARETURN) {
            method.returned().add(first);
        } else if (comparesEntities(opcode, operands)) {
            method.add(Use.Kind.COMPARE, Use.SAME_ENTITY, operands, place());
        }
        return switch (opcode) {
            case Opcodes.CHECKCAST -> first.as(((TypeInsnNode) instruction).desc);
            case Opcodes.AALOAD ->
                new Value.Held(
                        first,
                        null,
                        first.type().startsWith("[")
                                ? name(Type.getType(first.type().substring(1)))
                                : "");
            case Opcodes.ANEWARRAY ->
                newArray(
                        instruction,
                        Type.getObjectType(((TypeInsnNode) instruction).desc).getDescriptor());
            case Opcodes.NEWARRAY ->
                newArray(
                        instruction,
                        String.valueOf(ARRAY_TYPES.charAt(((IntInsnNode) instruction).operand - Opcodes.T_BOOLEAN)));
            case Opcodes.MULTIANEWARRAY -> Value.unknown(((MultiANewArrayInsnNode) instruction).desc);
            default -> new Value.Made(operands, "");
        };
    }

    private static boolean comparesEntities(int opcode, List<Value> operands) {
        return (opcode == Opcodes.IF_ACMPEQ || opcode == Opcodes.IF_ACMPNE)
                && operands.stream().allMatch(operand -> operand.type().equals(Member.ENTITY));
    }

    private static Value newArray(AbstractInsnNode instruction, String element) {
        return instruction.getPrevious().getOpcode() == Opcodes.ICONST_0
                ? new Value.Empty("[" + element)
                : new Value.Made(new ArrayList<>(), "[" + element);
    }

    private Value call(MethodInsnNode call, List<Value> operands) {
        Member target = new Member(call.owner, call.name, call.desc);
        AbstractInsnNode allocation = target.isConstructor() && !operands.isEmpty()
                ? Objects.requireNonNull(inputs.get(call)).get(0).insns.stream()
                        .findFirst()
                        .orElse(null)
                : null;
        if (allocation != null && allocation.getOpcode() == Opcodes.NEW) {
            Value made = new Value.Result(method.add(Use.Kind.NEW, target, operands, place()), call.owner);
            values.put(allocation, made);
            return made;
        }
        boolean virtual = call.getOpcode() == Opcodes.INVOKEVIRTUAL || call.getOpcode() == Opcodes.INVOKEINTERFACE;
        return new Value.Result(
                method.add(virtual ? Use.Kind.VIRTUAL : Use.Kind.CALL, target, operands, place()),
                name(Type.getReturnType(call.desc)));
    }

    private Value dynamic(InvokeDynamicInsnNode dynamic, List<Value> operands) {
        String type = name(Type.getReturnType(dynamic.desc));
        if (dynamic.bsm.getOwner().equals("java/lang/invoke/StringConcatFactory")) {
            return new Value.Made(
                    operands.stream()
                            .map(operand -> method.textOf(operand, place()))
                            .toList(),
                    type);
        }
        Value value = new Value.Made(operands, type);
        for (Object argument : dynamic.bsmArgs) {
            if (argument instanceof Handle handle && handle.getTag() >= Opcodes.H_INVOKEVIRTUAL) {
                Use.Kind kind = switch (handle.getTag()) {
                    case Opcodes.H_INVOKEVIRTUAL, Opcodes.H_INVOKEINTERFACE -> Use.Kind.VIRTUAL;
                    case Opcodes.H_NEWINVOKESPECIAL -> Use.Kind.NEW;
                    default -> Use.Kind.CALL;
                };
                // An unbound reference's receiver is the first parameter of the type that the call site gives it.
                String owner = kind == Use.Kind.VIRTUAL
                                && operands.isEmpty()
                                && dynamic.bsmArgs.length > 2
                                && dynamic.bsmArgs[2] instanceof Type site
                        ? name(site.getArgumentTypes()[0])
                        : handle.getOwner();
                Member target = new Member(owner, handle.getName(), handle.getDesc());
                value = new Value.Result(method.add(kind, target, operands, place(), type), type);
            }
        }
        return value;
    }

    private Value field(FieldInsnNode field, List<Value> operands) {
        Member target = new Member(field.owner, field.name, field.desc);
        String type = name(Type.getType(field.desc));
        Use.Kind kind = switch (field.getOpcode()) {
            case Opcodes.GETSTATIC -> Use.Kind.READ_STATIC;
            case Opcodes.PUTSTATIC -> Use.Kind.WRITE_STATIC;
            default -> Use.Kind.STORE;
        };
        return field.getOpcode() == Opcodes.GETFIELD
                ? new Value.Held(Value.anyOf(operands, field.owner), target, type)
                : new Value.Result(method.add(kind, target, operands, place()), type);
    }

    private Use.Place place() {
        return new Use.Place(method, null, line, suppressions.atLine(line));
    }

    private static Value constant(Object constant) {
        return constant instanceof Type type
                ? new Value.ClassLiteral(name(type))
                : Value.unknown(constant instanceof String ? "java/lang/String" : "");
    }

    private static String name(Type type) {
        return type.getSort() == Type.OBJECT || type.getSort() == Type.ARRAY ? type.getInternalName() : "";
    }

    /** Notes each instruction's inputs, looking through loads, stores and copies to what made them. */
    private final class Inputs extends SourceInterpreter {
        private int parameters;

        Inputs() {
            super(Opcodes.ASM9);
        }

        @Override
        public SourceValue newParameterValue(boolean isInstanceMethod, int local, Type type) {
            LabelNode stand = new LabelNode();
            values.put(stand, new Value.Parameter(method, parameters++, name(type)));
            return new SourceValue(type.getSize(), stand);
        }

        @Override
        public SourceValue copyOperation(AbstractInsnNode instruction, SourceValue value) {
            return value;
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
