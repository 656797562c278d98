package dev.mecs.processor.model;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A checked prefab file, or one enum's rows of an asset database, with all that its prefabs inherit filled in.
 *
 * @param type the enum that it becomes
 * @param prefabs by name, in the file's order
 */
public record PrefabFile(ClassRef type, Map<String, Node> prefabs) {
    /** The name of the enum's one field, which no constant can have. */
    public static final String FIELD = "definition";

    /**
     * One entity of a prefab. Nodes are shared, so a small file can stand for a huge tree: compare them by identity.
     *
     * @param depth its levels of entities, counting its own
     * @param entities how many it makes, counting its own
     */
    public record Node(List<Part> components, List<Node> children, int depth, int entities) {
        public static final Node EMPTY = new Node(List.of(), List.of(), 1, 1);

        /** How many values its components have, and its children. The size of its generated code follows that. */
        public int size() {
            return children.size()
                    + components.stream()
                            .mapToInt(part -> sizeOf(part.record().shape(), part.fields()))
                            .sum();
        }

        private static int sizeOf(Shape shape, Object value) {
            int size = 1;
            if (shape instanceof Shape.Group group) {
                for (Shape.Field field : group.fields()) {
                    Object given = value instanceof Map<?, ?> fields ? fields.get(field.name()) : null;
                    size += sizeOf(field.shape(), given == null ? Map.of() : given);
                }
            } else if (shape instanceof Shape.Array array && value instanceof List<?> items) {
                size += items.stream()
                        .mapToInt(item -> sizeOf(array.element(), item))
                        .sum();
            }
            return size;
        }
    }

    /**
     * A component. A value is a boxed primitive, a {@code String} for text or the name of a constant, a {@code List}
     * for an array, or a {@code Map} for a record.
     *
     * @param fields those that are given. The others are zero, as every {@code Entity} is
     */
    public record Part(RecordModel record, Map<String, Object> fields) {}

    /** The class that makes the enum's prefabs. It is written later, since components may have fields of the enum. */
    public static ClassRef definitionsOf(ClassRef type) {
        return type.beside("Definitions");
    }

    /** These nodes and their descendants, each once, and without those that are in {@code seen}, which it adds to. */
    public static List<Node> reachable(List<Node> roots, Set<Node> seen) {
        List<Node> all = new ArrayList<>();
        for (Deque<Node> open = new ArrayDeque<>(roots); !open.isEmpty(); ) {
            Node node = open.pop();
            if (seen.add(node)) {
                all.add(node);
                open.addAll(node.children());
            }
        }
        return all;
    }

    public static Set<Node> newNodeSet() {
        return Collections.newSetFromMap(new IdentityHashMap<>());
    }

    public List<Node> nodes() {
        return reachable(List.copyOf(prefabs.values()), newNodeSet());
    }

    private Stream<ClassRef> componentTypes() {
        return nodes().stream()
                .flatMap(node -> node.components().stream())
                .map(part -> part.record().type())
                .distinct();
    }

    /** Whether a game has all its components, and can name its enum. */
    public boolean fits(GameModel game) {
        List<ClassRef> types = game.types().stream().map(TypeModel::type).toList();
        return (!type.packageName().isEmpty() || game.type().packageName().isEmpty())
                && componentTypes().allMatch(types::contains);
    }
}
