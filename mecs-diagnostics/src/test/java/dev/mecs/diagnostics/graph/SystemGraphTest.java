package dev.mecs.diagnostics.graph;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.diagnostics.Location;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;
import net.jqwik.api.Tuple;
import net.jqwik.api.statistics.Statistics;

/** The graph against a plain model: repeated scans for the order, and all-pairs distances for the cycles. */
class SystemGraphTest {
    private static final int MOST_SYSTEMS = 9;
    private static final int UNREACHABLE = 100;

    private record Uses(List<Integer> reads, List<Integer> writes) {}

    /** System n writes type n, and now and then another, which may make a conflict. */
    @Provide
    Arbitrary<List<SystemNode>> systems() {
        Arbitrary<Integer> type = Arbitraries.of(0, 1, 2, 3, 4, 5, 6, 7, 8, 9);
        Arbitrary<List<Integer>> extra = Arbitraries.frequencyOf(
                Tuple.of(9, Arbitraries.just(List.of())),
                Tuple.of(1, type.list().ofMaxSize(2)));
        return Combinators.combine(type.list().ofMinSize(1).ofMaxSize(2), extra)
                .as(Uses::new)
                .list()
                .ofMaxSize(MOST_SYSTEMS)
                .withSizeDistribution(RandomDistribution.uniform())
                .map(SystemGraphTest::nodes);
    }

    private static List<SystemNode> nodes(List<Uses> uses) {
        List<SystemNode> nodes = new ArrayList<>();
        for (Uses use : uses) {
            List<Integer> writes = new ArrayList<>(use.writes());
            writes.add(nodes.size());
            // Names run against the positions, which alone break ties.
            String name = "system" + (MOST_SYSTEMS - nodes.size());
            nodes.add(new SystemNode(name, name, Location.ofType(name), types(use.reads()), types(writes)));
        }
        return nodes;
    }

    private static List<DataType> types(List<Integer> numbers) {
        return numbers.stream()
                .map(n -> new DataType("type" + n, "type" + n, false))
                .toList();
    }

    @Property(tries = 2000, seed = "1")
    void theFirstSystemThatWaitsForNothingGoesNext(@ForAll("systems") List<SystemNode> systems) {
        List<SystemNode> expected = new ArrayList<>();
        List<SystemNode> left = new ArrayList<>(systems);
        while (true) {
            Optional<SystemNode> next = left.stream()
                    .filter(reader -> left.stream().noneMatch(writer -> feeds(systems, writer, reader)))
                    .findFirst();
            if (next.isEmpty()) break;
            expected.add(next.get());
            left.remove(next.get());
        }
        SystemGraph graph = new SystemGraph(systems);

        assertThat(graph.order()).isEqualTo(expected);
        assertThat(graph.cycles().isEmpty()).isEqualTo(left.isEmpty());
    }

    @Property(tries = 2000, seed = "2")
    void eachKnotGivesOneCycleAndItIsTheShortest(@ForAll("systems") List<SystemNode> systems) {
        int[][] distance = distances(systems);
        Map<Integer, Integer> shortestByKnot = new TreeMap<>();
        for (int node = 0; node < systems.size(); node++) {
            if (distance[node][node] < UNREACHABLE) {
                shortestByKnot.merge(knotOf(node, distance), distance[node][node], Math::min);
            }
        }

        List<List<SystemGraph.Edge>> cycles = new SystemGraph(systems).cycles();

        assertThat(cycles.stream().map(List::size).toList()).isEqualTo(List.copyOf(shortestByKnot.values()));
        assertThat(cycles.stream()
                        .map(cycle -> knotOf(systems.indexOf(cycle.get(0).writer()), distance))
                        .toList())
                .isEqualTo(List.copyOf(shortestByKnot.keySet()));
        for (List<SystemGraph.Edge> cycle : cycles) {
            for (int i = 0; i < cycle.size(); i++) {
                SystemGraph.Edge edge = cycle.get(i);
                assertThat(writersOf(systems, edge.type())).containsExactly(edge.writer());
                assertThat(edge.reader().reads()).contains(edge.type());
                assertThat(edge.reader())
                        .isEqualTo(cycle.get((i + 1) % cycle.size()).writer());
                assertThat(systems.indexOf(edge.writer()))
                        .isAtLeast(systems.indexOf(cycle.get(0).writer()));
            }
        }
        Statistics.label("several knots")
                .collect(cycles.size() > 1)
                .coverage(seen -> seen.check(true).count(n -> n > 5));
        Statistics.label("a long cycle")
                .collect(cycles.stream().anyMatch(cycle -> cycle.size() > 3))
                .coverage(seen -> seen.check(true).count(n -> n > 5));
    }

    @Property(tries = 500, seed = "3")
    void writersAreListedOnceAndInOrder(@ForAll("systems") List<SystemNode> systems) {
        Map<DataType, List<SystemNode>> writers = new SystemGraph(systems).writers();

        assertThat(writers.keySet())
                .containsExactlyElementsIn(systems.stream()
                        .flatMap(node -> node.writes().stream())
                        .distinct()
                        .toList());
        writers.forEach((type, nodes) -> assertThat(nodes).isEqualTo(writersOf(systems, type)));
    }

    private static List<SystemNode> writersOf(List<SystemNode> systems, DataType type) {
        return systems.stream().filter(node -> node.writes().contains(type)).toList();
    }

    private static boolean feeds(List<SystemNode> systems, SystemNode writer, SystemNode reader) {
        return !writer.equals(reader)
                && reader.reads().stream()
                        .anyMatch(type -> writersOf(systems, type).equals(List.of(writer)));
    }

    private static int[][] distances(List<SystemNode> systems) {
        int count = systems.size();
        int[][] distance = new int[count][count];
        for (int from = 0; from < count; from++) {
            for (int to = 0; to < count; to++) {
                distance[from][to] = feeds(systems, systems.get(from), systems.get(to)) ? 1 : UNREACHABLE;
            }
        }
        for (int via = 0; via < count; via++) {
            for (int from = 0; from < count; from++) {
                for (int to = 0; to < count; to++) {
                    distance[from][to] = Math.min(distance[from][to], distance[from][via] + distance[via][to]);
                }
            }
        }
        return distance;
    }

    /** The first of the systems that both reach this one and are reached from it. */
    private static int knotOf(int node, int[][] distance) {
        int first = 0;
        while (distance[node][first] >= UNREACHABLE || distance[first][node] >= UNREACHABLE) {
            first++;
        }
        return first;
    }
}
