package dev.mecs.runtime.spi;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.schema.FieldType;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The checks and conversions that generated accessors share. */
public final class Values {
    private Values() {}

    /**
     * The row of a staged accessor, once the column that it is about to use is staged. An expired accessor has no
     * columns. All accessors share this method, so that the JIT always knows its branch is not taken.
     */
    public static int row(int row, int columnBit, StagedAccessor accessor) {
        if (columnBit == 0) {
            accessor.loader.loadAll(accessor);
        }
        return row;
    }

    /** The failure for using something that {@code method} was handed, after that call. */
    public static IllegalStateException kept(String method) {
        return new IllegalStateException("Something handed to " + method
                + " was kept and used later, or on another thread. An accessor or other parameter"
                + " is valid only for its call: keep the Entity, or a copy from"
                + " toRecord(), instead.");
    }

    /**
     * Gives an object on which a small method is about to make a virtual call. While it is busy, HotSpot takes no
     * profile of a method that has no branch, and then never inlines that call. This gives the caller a branch.
     */
    public static CellSource profiled(@Nullable CellSource receiver) {
        if (receiver == null) {
            throw new AssertionError();
        }
        return receiver;
    }

    /** Like {@link #profiled(CellSource)}. */
    public static Matches profiled(@Nullable Matches receiver) {
        if (receiver == null) {
            throw new AssertionError();
        }
        return receiver;
    }

    /** The bits of an entity that a user gave. */
    public static long bitsOf(@Nullable Entity entity) {
        if (entity == null) {
            throw new IllegalArgumentException("The entity is null. Give a handle, or Entity.NONE for no entity.");
        }
        return entity.toBits();
    }

    public static int index(int index, int length, String field) {
        if (index < 0 || index >= length) {
            throw outOfBounds(index, length, field);
        }
        return index;
    }

    private static IndexOutOfBoundsException outOfBounds(int index, int length, String field) {
        return new IndexOutOfBoundsException("Index " + index + " is outside " + field + ", whose length is " + length
                + ". Stay below the length, or make the array longer first.");
    }

    public static void checkPresent(@Nullable Object value, String field) {
        if (value == null) {
            throw absent(field);
        }
    }

    private static IllegalArgumentException absent(String field) {
        return new IllegalArgumentException(
                field + " is null, which cannot be stored. Give it a value: Entity.NONE, \"\" and an"
                        + " empty array stand for nothing.");
    }

    public static void checkLength(int length, int capacity, String field) {
        if (length < 0 || length > capacity) {
            throw new IllegalArgumentException(field + " holds 0 to " + capacity + " elements, not " + length
                    + ". Give it fewer, or raise its @Capacity.");
        }
    }

    public static void checkText(String text, int capacity, String field) {
        checkPresent(text, field);
        long bytes = 0;
        int at = 0;
        while (at < text.length()) {
            int point = text.codePointAt(at);
            if (point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE) {
                throw new IllegalArgumentException(field + " has half a surrogate pair at index " + at
                        + ", which UTF-8 cannot hold. Cut text between code points.");
            }
            bytes += point < 0x80 ? 1 : point < 0x800 ? 2 : point < 0x10000 ? 3 : 4;
            at += Character.charCount(point);
        }
        if (bytes > capacity) {
            throw new IllegalArgumentException(field + " holds at most " + capacity + " bytes of UTF-8, not " + bytes
                    + ". Shorten the text, or raise its @Capacity.");
        }
    }

    /** An enum's constants, provided that their ordinals still fit the column that was generated for them. */
    public static <E extends Enum<E>> E[] constants(E[] constants, int limit) {
        if (constants.length > limit) {
            throw new IllegalStateException(constants[0].getDeclaringClass().getName()
                    + " has outgrown the code that was generated for it. Rebuild the game.");
        }
        return constants;
    }

    /**
     * An enum's constants under the names that they had in source, which an obfuscator may take from the class.
     *
     * @param constants all of them, in order. One that a library has gained since has only its present name
     * @param compiled those that the compiler saw, in any order
     * @param names the name of each of those
     */
    public static FieldType choice(Enum<?>[] constants, List<? extends Enum<?>> compiled, String... names) {
        Map<Enum<?>, String> known = new HashMap<>();
        for (int i = 0; i < names.length; i++) {
            known.put(compiled.get(i), names[i]);
        }
        return new FieldType.Choice(Arrays.stream(constants)
                .map(constant -> known.getOrDefault(constant, constant.name()))
                .toList());
    }

    public static String text(byte[] column, int from, int length) {
        return new String(column, from, length, StandardCharsets.UTF_8);
    }

    public static String text(
            CellSource source, int term, long stamp, long entity, int location, Column column, int from, int length) {
        byte[] utf8 = new byte[length];
        for (int i = 0; i < length; i++) {
            utf8[i] = (byte) source.get(term, stamp, entity, location, column, from + i);
        }
        return text(utf8, 0, length);
    }

    /** Stores checked text with zeros after it, and gives its length in bytes. */
    public static int putText(byte[] column, int from, int capacity, String text) {
        byte[] utf8 = text.getBytes(StandardCharsets.UTF_8);
        System.arraycopy(utf8, 0, column, from, utf8.length);
        Arrays.fill(column, from + utf8.length, from + capacity, (byte) 0);
        return utf8.length;
    }

    /** Stores checked text with zeros after it, and gives its length in bytes. */
    public static int putText(
            CellSource source,
            int term,
            long stamp,
            long entity,
            int location,
            Column column,
            int from,
            int capacity,
            String text) {
        byte[] utf8 = text.getBytes(StandardCharsets.UTF_8);
        for (int i = 0; i < capacity; i++) {
            source.put(term, stamp, entity, location, column, from + i, i < utf8.length ? utf8[i] : 0);
        }
        return utf8.length;
    }

    public static void zero(
            CellSource source, int term, long stamp, long entity, int location, Column column, int from, int to) {
        for (int element = from; element < to; element++) {
            source.put(term, stamp, entity, location, column, element, 0);
        }
    }
}
