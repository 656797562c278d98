package dev.mecs.runtime;

import java.util.List;

/** A compiled view, as its generated registry's {@code get()} gives it. */
public interface ViewRegistry {
    /** The canonical name of the {@code @EcsView} class. */
    String name();

    /** The names of the view systems, in the order in which they run. */
    List<String> systems();
}
