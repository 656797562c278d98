package dev.mecs.processor.schema;

import dev.mecs.processor.schema.Shape.Field;
import dev.mecs.processor.schema.Shape.Struct;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** A random record that fits the size limit, with the records that it holds. */
final class Schema {
    private static final int LIMIT = 512;
    private static final int DEPTH = 3;
    private static final List<Shape> SCALARS = List.of(
            new Shape.Scalar("boolean", 1),
            new Shape.Scalar("byte", 1),
            new Shape.Scalar("short", 2),
            new Shape.Scalar("char", 2),
            new Shape.Scalar("int", 4),
            new Shape.Scalar("long", 8),
            new Shape.Scalar("float", 4),
            new Shape.Scalar("double", 8),
            new Shape.Scalar("Entity", 8),
            new Shape.Scalar("java.time.DayOfWeek", 1));
    private static final List<String> NAMES =
            List.of("x", "y", "row", "cells", "value", "store", "index", "length", "i", "größe", "a", "b");

    private final Random random;
    private final List<Struct> nested = new ArrayList<>();
    private final Struct root;

    Schema(Random random) {
        this.random = random;
        List<Field> fields = fields(LIMIT, 0, NAMES.size());
        int room = LIMIT - new Struct("", fields).size();
        if (room > 1 && room != 257 && random.nextBoolean()) {
            // Fills the record to the limit, often with a length of two bytes.
            int capacity = room - (room > 256 ? 2 : 1);
            fields.add(new Field(
                    "rest",
                    random.nextBoolean() ? new Shape.Text(capacity) : new Shape.Array(SCALARS.get(1), capacity)));
        }
        root = new Struct("Data", fields);
    }

    Struct root() {
        return root;
    }

    private List<Field> fields(int room, int depth, int tries) {
        List<String> names = new ArrayList<>(NAMES);
        Collections.shuffle(names, random);
        List<Field> fields = new ArrayList<>();
        int left = room;
        for (String name : names.subList(0, tries)) {
            Shape shape = shape(left / 2, depth);
            if (shape.size() <= left) {
                fields.add(new Field(name, shape));
                left -= shape.size();
            }
        }
        return fields;
    }

    private Shape shape(int room, int depth) {
        int capacity = 1 + random.nextInt(4);
        return switch (random.nextInt(4)) {
            case 0 -> new Shape.Text(1 + random.nextInt(12));
            case 1 -> new Shape.Array(element(room / capacity, depth), capacity);
            default -> element(room, depth);
        };
    }

    private Shape element(int room, int depth) {
        if (depth == DEPTH || random.nextInt(3) > 0) {
            return SCALARS.get(random.nextInt(SCALARS.size()));
        }
        if (!nested.isEmpty() && random.nextInt(4) == 0) {
            return nested.get(random.nextInt(nested.size()));
        }
        List<Field> fields = fields(room, depth + 1, random.nextInt(6));
        nested.add(new Struct("Part" + nested.size(), fields));
        return nested.get(nested.size() - 1);
    }

    /** The declarations of the nested records, and of the root as the component {@code Data}. */
    @Override
    public String toString() {
        StringBuilder source = new StringBuilder();
        nested.forEach(struct -> source.append(struct.declare(struct.source())));
        return source + "@Component " + root.declare("Data");
    }
}
