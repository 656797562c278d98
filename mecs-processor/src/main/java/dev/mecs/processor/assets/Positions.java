package dev.mecs.processor.assets;

import dev.mecs.diagnostics.Code;
import dev.mecs.diagnostics.assets.AssetException;
import dev.mecs.diagnostics.assets.Row;
import dev.mecs.processor.model.ClassRef;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;

/** The members of one class, in the order of their rows' positions. No two share a name or a position. */
final class Positions<T> {
    private final ClassRef owner;
    private final SortedMap<Integer, String> names = new TreeMap<>();
    private final Map<String, T> members = new HashMap<>();

    Positions(ClassRef owner) {
        this.owner = owner;
    }

    T add(Row row, String name, T member) {
        String neighbour = names.get(row.position());
        if (members.containsKey(name)) {
            throw new AssetException(
                    Code.MECS009,
                    owner.simpleName() + " has two rows named " + printable(name) + ".",
                    "Rename or delete one.");
        }
        if (neighbour != null) {
            throw new AssetException(
                    owner.simpleName() + " has both " + printable(neighbour) + " and " + printable(name)
                            + " at position " + row.position() + ".",
                    "Give each a number of its own. Lower numbers come first, and gaps do no harm.");
        }
        names.put(row.position(), name);
        members.put(name, member);
        return member;
    }

    private static String printable(String name) {
        return AssetException.printable(name, 150);
    }

    int size() {
        return members.size();
    }

    List<T> inOrder() {
        return names.values().stream()
                .map(name -> Objects.requireNonNull(members.get(name)))
                .toList();
    }
}
