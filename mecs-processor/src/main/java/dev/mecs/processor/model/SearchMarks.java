package dev.mecs.processor.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What {@code @Coordinates} and {@code @Indexed} say of a component.
 *
 * @param coordinates the columns of x, y and perhaps z, or none
 * @param indexed the field that is marked
 */
public record SearchMarks(List<ColumnModel> coordinates, Shape.@Nullable Single indexed) {
    public static final SearchMarks NONE = new SearchMarks(List.of(), null);
}
