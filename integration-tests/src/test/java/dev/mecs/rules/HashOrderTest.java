package dev.mecs.rules;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** MECS008 tells iterating a hash collection from looking things up in it. */
class HashOrderTest {
    @TestFactory
    Stream<DynamicTest> seeingTheOrder(@TempDir Path folder) throws IOException {
        return Helpers.check("""
                > for (String each : new HashSet<String>()) use(each); // <- HashSet, iterator => LinkedHashSet
                > Map<Kind, Kind> map = new HashMap<>(); for (var e : map.entrySet()) use(e); // <- HashMap, entrySet
                > Map<Kind, Kind> map = new HashMap<>(); map.forEach((k, v) -> use(k)); // <- HashMap, forEach
                > use(new IdentityHashMap<>().values().stream().findFirst()); // <- an IdentityHashMap, values
                > use(new ConcurrentHashMap<>().keySet().toArray()); // <- ConcurrentHashMap
                > for (int each : Set.of(1, 2)) use(each); // <- Set.of
                > use(Map.of(1, 2, 3, 4).keySet().iterator().next()); // <- Map.of
                > use(new ArrayList<>(Set.copyOf(List.of(1)))); // <- Set.copyOf, new ArrayList
                > List<Object> all = new ArrayList<>(); all.addAll(new HashSet<>()); // <- HashSet, addAll
                > use(String.join(",", new HashSet<String>())); // <- HashSet, String.join
                > use("" + new HashMap<>()); // <- HashMap, toString
                > Stream.of(1).collect(Collectors.toSet()).forEach(each -> use(each)); // <- Collectors.toSet
                > use(Stream.of(1).collect(Collectors.groupingBy(i -> i)).values().iterator()); // <- groupingBy
                > Set<Kind> set = n() > 1 ? new TreeSet<>() : new HashSet<>(); use(set.iterator()); // <- HashSet
                > Set<Kind> set = new HashSet<>(); Runnable job = () -> use(set.iterator()); job.run(); // <- HashSet
                > use(new HashSet<Integer>().stream().limit(2).sorted().toList()); // <- HashSet
                == a constant
                static final Map<Kind, Integer> COSTS = Collections.unmodifiableMap(new HashMap<>());
                public static void run() { for (Kind kind : COSTS.keySet()) use(kind); } // <- HashMap
                == a field behind a getter
                static class Index {
                    private final Map<Kind, Cell> cells = new HashMap<>();
                    Collection<Cell> cells() { return cells.values(); }
                }
                public static void run() { for (Cell cell : new Index().cells()) use(cell); } // <- HashMap
                == a record's field
                record Index(Set<Kind> kinds) {}
                public static void run() { use(new Index(new HashSet<>()).kinds().iterator()); } // <- HashSet
                == an argument
                static void all(Iterable<?> things) { for (Object each : things) use(each); } // <- HashSet => bad (
                static void bad() { all(new HashSet<>()); }
                public static void run() { all(List.of()); bad(); }
                == a set inside a map
                static class Grid {
                    final Map<Integer, Set<Cell>> buckets = new TreeMap<>();
                    void add(Cell cell) { buckets.computeIfAbsent(cell.x(), x -> new HashSet<>()).add(cell); }
                    void visit() { for (Cell cell : buckets.get(0)) use(cell); } // <- HashSet
                }
                public static void run() { new Grid().visit(); }
                == a subclass
                static class Bag extends HashSet<Kind> {}
                public static void run() { for (Kind kind : new Bag()) use(kind); } // <- Bag
                == only a declared type
                public static void run() { use(new ArrayList<HashSet<Kind>>().get(0).iterator()); } // <- HashSet
                """, folder);
    }

    @TestFactory
    Stream<DynamicTest> notSeeingIt(@TempDir Path folder) throws IOException {
        return Helpers.check("""
                > Map<Cell, Kind> map = new HashMap<>(); map.put(null, map.get(null)); use(map.size()); map.clear();
                > use(Set.of(1, 2).contains(n()) && Map.of(1, 2, 3, 4).containsKey(n()));
                > HashMap<Kind, Kind> map = new LinkedHashMap<>(); for (var entry : map.entrySet()) use(entry);
                > for (Kind kind : new EnumMap<Kind, Kind>(Kind.class).keySet()) use(EnumSet.of(kind).iterator());
                > for (String each : new TreeSet<>(new HashSet<String>())) use(each);
                > Set<String> set = new HashSet<>(); set = new TreeSet<>(set); for (String each : set) use(each);
                > List<String> all = new ArrayList<>(new HashSet<String>()); Collections.sort(all); use(all.get(0));
                > List<String> all = new ArrayList<>(); all.addAll(new HashSet<>()); all.sort(null);
                > use(new HashSet<String>().stream().filter(each -> each.isEmpty()).sorted().toList());
                > use(new HashSet<String>().stream().anyMatch(String::isEmpty));
                > use(new HashMap<Kind, Integer>().values().stream().mapToInt(i -> i).sum());
                > Set<Kind> seen = new HashSet<>(); seen.addAll(new HashSet<>()); seen.removeIf(kind -> true);
                > for (Object each : Set.of()) use(Set.of(each).iterator());
                > use(Stream.of(1).collect(Collectors.groupingBy(i -> i, TreeMap::new, Collectors.toSet())).values());
                == a list inside a map
                static class Grid {
                    final Map<Integer, List<Cell>> buckets = new HashMap<>();
                    void add(Cell cell) { buckets.computeIfAbsent(cell.x(), x -> new ArrayList<>()).add(cell); }
                    void visit() { for (Cell cell : buckets.getOrDefault(0, List.of())) use(cell); }
                }
                public static void run() { new Grid().visit(); }
                == a helper that only the host gives a hash set
                static void all(Iterable<?> things) { for (Object each : things) use(each); }
                public static void run() { all(List.of()); }
                static void host() { all(new HashSet<>()); }
                == a helper that returns its argument
                static <T> Set<T> same(Set<T> set) { return set; }
                public static void run() { use(same(new HashSet<>()).size()); use(same(new TreeSet<>()).iterator()); }
                """, folder);
    }
}
