package dev.mecs.runtime.internal.sight;

import dev.mecs.runtime.internal.sorting.IdList;
import java.util.Arrays;

/**
 * The roots within the radius of a player's entities, each with the square of its distance from the nearest of those.
 */
final class NearRoots {
    private final IdList indices = new IdList();
    private double[] distances = {};
    private double[] sorted = {};
    // By entity index, its place in the list. It counts only if the list has the index there, so it is never cleared.
    private int[] places = {};

    void clear() {
        indices.clear();
    }

    void add(int index, double distanceSquared) {
        if (index >= places.length) {
            places = Arrays.copyOf(places, index + index / 4 + 1);
        }
        int place = places[index];
        if (place < size() && indices.get(place) == index) {
            distances[place] = Math.min(distances[place], distanceSquared);
            return;
        }
        if (size() == distances.length) {
            distances = Arrays.copyOf(distances, 2 * size() + 16);
        }
        places[index] = size();
        distances[size()] = distanceSquared;
        indices.add(index);
    }

    int size() {
        return indices.size();
    }

    int index(int place) {
        return indices.get(place);
    }

    double distanceSquared(int place) {
        return distances[place];
    }

    /** An array that starts with the squares of the distances, in ascending order. */
    double[] sortDistances() {
        if (sorted.length < size()) {
            sorted = new double[distances.length];
        }
        System.arraycopy(distances, 0, sorted, 0, size());
        Arrays.sort(sorted, 0, size());
        return sorted;
    }
}
