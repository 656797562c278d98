package dev.mecs.rules;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** MECS008 follows a hash collection wherever it goes, and refuses one that it loses track of. */
class LostOrderTest {
    @TestFactory
    Stream<DynamicTest> throughContainersAndSorts(@TempDir Path folder) throws IOException {
        return Helpers.check("""
                > for (Set<Integer> set : List.of(Set.of(1, 2))) use(set.iterator()); // <- Set.of
                > use(Optional.of(new HashSet<Kind>()).map(Set::iterator)); // <- HashSet
                > use(Stream.of(Set.of(1, 2)).flatMap(Set::stream).toList()); // <- Set.of
                > use(Map.of(1, Set.of(1, 2)).toString()); // <- Set.of
                > Object any = new HashSet<Kind>(); use(((Collection<?>) any).iterator()); // <- HashSet
                > Supplier<Set<Kind>> sets = HashSet::new; use(sets.get().iterator()); // <- HashSet
                > Set<?>[] sets = {new TreeSet<>(), new HashSet<>()}; use(sets[n()].iterator()); // <- HashSet
                > use(new ArrayDeque<>(new HashSet<Kind>())); // <- HashSet, new ArrayDeque
                > use(Collections.enumeration(new HashSet<Kind>())); // <- Collections.enumeration
                > use(Stream.of(1).collect(Collectors.toCollection(HashSet::new)).iterator()); // <- HashSet
                > use(Collections.min(Set.of("a", "b"), Comparator.comparingInt(String::length))); // <- Set.of => tie
                > use(Set.of("a", "b").stream().sorted(Comparator.comparing(String::length)).toList()); // <- Set.of
                > new TreeSet<>(Comparator.comparing(Cell::x)).addAll(Set.of(new Cell(1, null), null)); // <- Set.of
                > List<Integer> all = new ArrayList<>(Set.of(1, 2)); use(all.get(0)); all.sort(null); // <- Set.of
                > int[] left = {1}; new HashSet<Kind>().removeIf(kind -> left[0]-- > 0); // <- HashSet, removeIf
                == a generic holder
                static class Box<T> { T value; Box(T value) { this.value = value; } }
                public static void run() { use(new Box<>(new TreeSet<Kind>()).value.iterator());
                    use(new Box<Set<Kind>>(new HashSet<>()).value.iterator()); } // <- HashSet
                == a later pass of a loop
                public static void run() { Set<Kind> set = new TreeSet<>();
                    while (n() > 2) { use(set.iterator()); set = new HashSet<>(); } } // <- HashSet
                == a natural order that ties
                record Unit(int id, int rank) implements Comparable<Unit> {
                    public int compareTo(Unit other) { return Integer.compare(rank, other.rank); }
                }
                public static void run() { Collections.max(Set.of(new Unit(1, 1), new Unit(2, 1))); } // <- Set.of
                > use(Collections.max(Set.of("a", "b")) + Set.of(1, 2).stream().min(Comparator.naturalOrder()).get());
                > use(Map.of(1, 2, 3, 4).entrySet().stream().sorted(Map.Entry.comparingByKey()).toList());
                > for (Set<Integer> set : List.of(new TreeSet<>(Set.of(1, 2)))) use(set.iterator());
                > use(Stream.of(1).collect(Collectors.toCollection(LinkedHashSet<Integer>::new)).iterator());
                > var map = Map.of(new HashSet<>(), new TreeSet<>()); use(map.get(null).toArray());
                == an order by every field
                public static void run() {
                    List<Cell> cells = new ArrayList<>(Set.of(new Cell(1, Kind.A), new Cell(2, Kind.A)));
                    cells.sort(Comparator.comparingInt(Cell::x).thenComparing(cell -> cell.kind()).reversed());
                }
                """, folder);
    }

    @Test
    void aResourceIsJudgedByWhatTheHostPutsInIt() {
        Marked.assertOnlyMarked("MECS008", Marked.in("demo", """
                @EcsGame class Game {
                    record Seen(Map<Integer, Set<String>> hashed, Map<Integer, Set<String>> ordered) {}
                    static class Unseen {
                        Set<String> tags;
                        SortedSet<String> names;
                        List<LinkedHashSet<String>> groups;
                        final Map<String, String> own = new LinkedHashMap<>();
                    }
                    @EcsSystem static void read(@Resource Seen seen, @Resource Unseen unseen) {
                        seen.hashed().get(1).iterator(); // <- HashSet => Game.host
                        seen.ordered().forEach((key, set) -> set.iterator());
                        unseen.tags.iterator(); // <- a Set of unknown class => LinkedHashSet, SortedSet
                        unseen.tags.contains("a");
                        unseen.tags.stream().sorted().toList();
                        unseen.names.iterator();
                        for (Set<String> group : unseen.groups) group.iterator();
                        unseen.own.keySet().iterator();
                    }
                    static void host(Simulation.Builder builder) {
                        Map<Integer, Set<String>> ordered = new TreeMap<>();
                        ordered.computeIfAbsent(1, key -> new LinkedHashSet<>()).add("a");
                        builder.resource(Seen.class, new Seen(Map.of(1, new HashSet<>()), ordered));
                    }
                }
                """));
    }
}
