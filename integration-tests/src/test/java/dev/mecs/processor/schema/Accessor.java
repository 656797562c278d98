package dev.mecs.processor.schema;

import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;

/**
 * Drives a generated reader or writer of any schema through its public interface. The compiled games call it.
 *
 * <p>{@code depth} is how many levels of a value are taken apart: at 0 it moves whole, by {@code toRecord} and
 * {@code set}, and at a large depth scalar by scalar.
 */
public record Accessor(Object target, Class<?> type) {
    /** Copies a value between two types with the same fields. */
    public void copyTo(Accessor writer, int depth) throws ReflectiveOperationException {
        writer.write(Records.convert(read(depth), writer.recordType()), depth);
    }

    public Object read(int depth) throws ReflectiveOperationException {
        if (depth == 0) {
            return type.getMethod("toRecord").invoke(target);
        }
        List<Object> fields = new ArrayList<>();
        for (RecordComponent field : recordType().getRecordComponents()) {
            if (field.getType().isArray()) {
                int length = (int) type.getMethod(field.getName() + "Length").invoke(target);
                Object array = Array.newInstance(field.getType().getComponentType(), length);
                for (int i = 0; i < length; i++) {
                    Array.set(array, i, read(type.getMethod(field.getName(), int.class), depth - 1, i));
                }
                fields.add(array);
            } else {
                fields.add(read(type.getMethod(field.getName()), depth - 1));
            }
        }
        return Records.create(recordType(), fields.toArray());
    }

    private Object read(Method getter, int depth, Object... index) throws ReflectiveOperationException {
        return getter.getReturnType().isInterface() ? nested(getter, index).read(depth) : getter.invoke(target, index);
    }

    private void write(Object value, int depth) throws ReflectiveOperationException {
        if (depth == 0) {
            type.getMethod("set", recordType()).invoke(target, value);
            return;
        }
        for (RecordComponent field : recordType().getRecordComponents()) {
            Object part = field.getAccessor().invoke(value);
            if (depth > 1 && field.getType().isArray()) {
                writeElements(field, part, depth - 2);
            } else if (depth > 1 && field.getType().isRecord()) {
                nested(type.getMethod(field.getName())).write(part, depth - 2);
            } else {
                type.getMethod(field.getName(), field.getType()).invoke(target, part);
            }
        }
    }

    private void writeElements(RecordComponent field, Object array, int depth) throws ReflectiveOperationException {
        Class<?> element = field.getType().getComponentType();
        type.getMethod(field.getName() + "Length", int.class).invoke(target, Array.getLength(array));
        for (int i = 0; i < Array.getLength(array); i++) {
            if (depth > 0 && element.isRecord()) {
                nested(type.getMethod(field.getName(), int.class), i).write(Array.get(array, i), depth - 1);
            } else {
                type.getMethod(field.getName(), int.class, element).invoke(target, i, Array.get(array, i));
            }
        }
    }

    private Accessor nested(Method getter, Object... index) throws ReflectiveOperationException {
        return new Accessor(getter.invoke(target, index), getter.getReturnType());
    }

    private Class<?> recordType() throws NoSuchMethodException {
        return type.getMethod("toRecord").getReturnType();
    }
}
