package dev.mecs.runtime.internal.sight;

import dev.mecs.runtime.internal.change.RowSet;

/**
 * A distance that caps each radius of one player, while there are too few bytes for all that it could see. Like a
 * radius, it lets an entity stay until that is a tenth farther away.
 */
public final class Horizon {
    /**
     * It stays at this share of the distance to the farthest entity, or more. A smaller circle would leave a player
     * blind and save little, since its bytes go on the fast entities that enter and leave it.
     */
    private static final double LEAST_SHARE = 1.0 / 4;

    private float distance = Float.POSITIVE_INFINITY;
    private double factor = 1;

    /** Infinite while it limits nothing. */
    public float distance() {
        return distance;
    }

    /** Moves the horizon, at the next search, so that about that many times as many entities are within it. */
    public void scale(double entityFactor) {
        factor = entityFactor;
    }

    /** Whether a move is waiting for the next search. */
    public boolean isMoving() {
        return factor != 1;
    }

    boolean includes(NearRoots near, int place, RowSet had) {
        return isWithin(near, place, had.contains(near.index(place)) ? distance * Sight.LEAVING : distance);
    }

    private static boolean isWithin(NearRoots near, int place, double reach) {
        return near.distanceSquared(place) <= reach * reach;
    }

    void settle(NearRoots near, RowSet had) {
        if (factor < 1) {
            moveIn(near, had);
        } else if (factor > 1) {
            moveOut(near);
        }
        factor = 1;
    }

    private void moveIn(NearRoots near, RowSet had) {
        int count = 0;
        for (int place = 0; place < near.size(); place++) {
            if (includes(near, place, had)) count++;
        }
        if (count > 0) {
            double[] sorted = near.sortDistances();
            double firstToLeave = Math.sqrt(sorted[(int) (count * factor)]);
            double least = Math.sqrt(sorted[near.size() - 1]) * LEAST_SHARE;
            distance =
                    Math.min(distance, Math.max((float) least, Math.nextDown((float) (firstToLeave / Sight.LEAVING))));
        }
    }

    private void moveOut(NearRoots near) {
        int count = 0;
        for (int place = 0; place < near.size(); place++) {
            if (isWithin(near, place, distance)) count++;
        }
        int wanted = (int) ((count + 1) * factor);
        distance = wanted >= near.size()
                ? Float.POSITIVE_INFINITY
                : Math.nextUp((float) Math.sqrt(near.sortDistances()[wanted - 1]));
    }
}
