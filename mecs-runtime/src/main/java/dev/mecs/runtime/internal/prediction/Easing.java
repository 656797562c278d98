package dev.mecs.runtime.internal.prediction;

import dev.mecs.runtime.internal.command.World;
import dev.mecs.runtime.internal.view.Interpolator;
import dev.mecs.runtime.spi.Column;
import java.util.List;

/**
 * Gives {@code @Interpolated} reads the predicted entities' values: between the last two predicted ticks, plus what is
 * left of the corrections. It writes only the blended copies, so no state ever holds an eased value.
 */
final class Easing {
    private static final double HALF_LIFE_SECONDS = 0.06;

    /** By then a thousandth is left, and is dropped so that the value comes to rest exactly. */
    private static final double MAX_SECONDS = 10 * HALF_LIFE_SECONDS;

    private final PredictionPlan plan;
    private final World view;
    private final List<Interpolator> interpolators;

    Easing(PredictionPlan plan, World view, List<Interpolator> interpolators) {
        this.plan = plan;
        this.view = view;
        this.interpolators = interpolators;
    }

    /** Keeps an entity where it is shown, although its present values are about to become these. */
    void correct(PredictedEntity entity, EntityCopy corrected) {
        for (int number = 0; number < interpolators.size(); number++) {
            Interpolator interpolator = interpolators.get(number);
            int type = interpolator.blended().type();
            double square = entity.present.has(type) && corrected.has(type)
                    ? squareBetween(interpolator, corrected, entity.present)
                    : 0;
            if (square == 0 || !plan.predicted.get(type)) continue;
            if (entity.errors == null) {
                entity.errors = interpolators.stream()
                        .map(each -> new double[each.blendable().length])
                        .toArray(double[][]::new);
            }
            entity.errorAge = 0;
            double[] errors = entity.errors[number];
            for (int column = 0; column < errors.length; column++) {
                errors[column] = interpolator.blends(square)
                        ? errors[column] + distance(interpolator, column, corrected, entity.present)
                        : 0;
            }
        }
    }

    /** Lets a frame's time pass. */
    void decay(PredictedEntity entity, double seconds) {
        entity.errorAge += seconds;
        if (entity.errorAge > MAX_SECONDS) entity.errors = null;
        if (entity.errors == null) return;
        double left = Math.pow(0.5, seconds / HALF_LIFE_SECONDS);
        for (double[] errors : entity.errors) {
            for (int column = 0; column < errors.length; column++) errors[column] *= left;
        }
    }

    /**
     * Fills the blended copies of an entity that the view shows. A share of 0 gives the earlier tick, and 1 the present
     * one.
     */
    void blend(PredictedEntity entity, double share) {
        int location = EntityCopy.locate(view, entity.shown());
        for (int number = 0; location >= 0 && number < interpolators.size(); number++) {
            Interpolator interpolator = interpolators.get(number);
            int type = interpolator.blended().type();
            // What only the server changes is blended between its ticks, as on any other entity.
            if (!entity.present.has(type)
                    || (!plan.predicted.get(type) && entity.covers && entity.confirmed.has(type))) {
                continue;
            }
            boolean moves = entity.earlier.has(type)
                    && interpolator.blends(squareBetween(interpolator, entity.present, entity.earlier));
            for (int i = 0; i < interpolator.blendable().length; i++) {
                Column column = interpolator.blendable()[i];
                double value = entity.present.number(type, column)
                        + (moves ? distance(interpolator, i, entity.present, entity.earlier) * (1 - share) : 0)
                        + (entity.errors == null ? 0 : entity.errors[number][i]);
                interpolator
                        .blended()
                        .put(
                                location,
                                column,
                                0,
                                column.size() == Float.BYTES
                                        ? Float.floatToIntBits((float) value)
                                        : Double.doubleToLongBits(value));
            }
        }
    }

    private static double squareBetween(Interpolator interpolator, EntityCopy from, EntityCopy to) {
        double square = 0;
        for (int column = 0; column < interpolator.blendable().length; column++) {
            double distance = distance(interpolator, column, from, to);
            square += distance * distance;
        }
        return square;
    }

    private static double distance(Interpolator interpolator, int number, EntityCopy from, EntityCopy to) {
        int type = interpolator.blended().type();
        Column column = interpolator.blendable()[number];
        return interpolator.distance(number, from.number(type, column), to.number(type, column));
    }
}
