package dev.mecs.processor.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mecs.runtime.Entity;
import java.lang.reflect.Array;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** Makes and compares the values of a random schema's records. */
final class Records {
    private static final long[] EXTREMES = {
        0,
        1,
        -1,
        Byte.MIN_VALUE,
        Byte.MAX_VALUE,
        Short.MIN_VALUE,
        Short.MAX_VALUE,
        Integer.MIN_VALUE,
        Integer.MAX_VALUE,
        Long.MIN_VALUE,
        Long.MAX_VALUE
    };
    private static final double[] SPECIALS = {
        0.0,
        -0.0,
        Double.NaN,
        Double.POSITIVE_INFINITY,
        Double.NEGATIVE_INFINITY,
        Double.MIN_VALUE,
        Double.MAX_VALUE,
        Float.MIN_VALUE,
        Float.MAX_VALUE
    };
    private static final List<String> LETTERS = List.of("a", "\0", "é", "位", "🙂");

    private Records() {}

    static Object random(Shape shape, Class<?> type, Random random) throws ReflectiveOperationException {
        if (shape instanceof Shape.Struct struct) {
            Object[] fields = new Object[struct.fields().size()];
            for (int i = 0; i < fields.length; i++) {
                fields[i] = random(struct.fields().get(i).shape(), type.getRecordComponents()[i].getType(), random);
            }
            return create(type, fields);
        }
        if (shape instanceof Shape.Array array) {
            int length = length(array.capacity(), random);
            Object elements = Array.newInstance(type.getComponentType(), length);
            for (int i = 0; i < length; i++) {
                Array.set(elements, i, random(array.element(), type.getComponentType(), random));
            }
            return elements;
        }
        return shape instanceof Shape.Text text ? text(length(text.capacity(), random), random) : scalar(type, random);
    }

    private static int length(int capacity, Random random) {
        return random.nextInt(3) == 0 ? capacity : random.nextInt(capacity + 1);
    }

    private static String text(int bytes, Random random) {
        StringBuilder text = new StringBuilder();
        int left = bytes;
        while (left > 0) {
            String letter = LETTERS.get(random.nextInt(LETTERS.size()));
            if (letter.getBytes(UTF_8).length <= left) {
                text.append(letter);
                left -= letter.getBytes(UTF_8).length;
            }
        }
        return text.toString();
    }

    private static Object scalar(Class<?> type, Random random) {
        long bits = random.nextBoolean() ? random.nextLong() : EXTREMES[random.nextInt(EXTREMES.length)];
        double real = random.nextBoolean() ? random.nextGaussian() : SPECIALS[random.nextInt(SPECIALS.length)];
        return switch (type.getSimpleName()) {
            case "boolean" -> Boolean.valueOf(random.nextBoolean());
            case "byte" -> Byte.valueOf((byte) bits);
            case "short" -> Short.valueOf((short) bits);
            case "char" -> Character.valueOf((char) bits);
            case "int" -> Integer.valueOf((int) bits);
            case "long" -> Long.valueOf(bits);
            case "float" -> Float.valueOf((float) real);
            case "double" -> Double.valueOf(real);
            case "Entity" -> Entity.fromBits(bits);
            default -> type.getEnumConstants()[random.nextInt(type.getEnumConstants().length)];
        };
    }

    static Object create(Class<?> type, Object... fields) throws ReflectiveOperationException {
        Class<?>[] types = Arrays.stream(type.getRecordComponents())
                .map(RecordComponent::getType)
                .toArray(Class<?>[]::new);
        return type.getConstructor(types).newInstance(fields);
    }

    /** A record of another type with the same fields. */
    static Object convert(Object value, Class<?> type) throws ReflectiveOperationException {
        return create(type, fields(value).toArray());
    }

    /** The value as nested lists, which compare by content as a record's arrays do not. */
    static Object content(Object value) throws ReflectiveOperationException {
        boolean array = value.getClass().isArray();
        if (!array && !value.getClass().isRecord()) {
            return value;
        }
        List<Object> content = new ArrayList<>();
        for (Object part : array ? elements(value) : fields(value)) {
            content.add(content(part));
        }
        return content;
    }

    private static List<Object> elements(Object array) {
        List<Object> elements = new ArrayList<>();
        for (int i = 0; i < Array.getLength(array); i++) {
            elements.add(Array.get(array, i));
        }
        return elements;
    }

    private static List<Object> fields(Object value) throws ReflectiveOperationException {
        List<Object> fields = new ArrayList<>();
        for (RecordComponent field : value.getClass().getRecordComponents()) {
            fields.add(field.getAccessor().invoke(value));
        }
        return fields;
    }
}
