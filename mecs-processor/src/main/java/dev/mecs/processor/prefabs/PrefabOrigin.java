package dev.mecs.processor.prefabs;

import dev.mecs.diagnostics.Location;
import dev.mecs.diagnostics.text.TextPosition;

/** Where one enum's prefabs are written, which is a file or rows of an asset database. Only errors depend on it. */
interface PrefabOrigin {
    /** What errors call the text that holds this prefab. */
    String nameOf(String prefab);

    /** The place of a position in that text. */
    Location locate(String prefab, TextPosition position);

    /** What errors call all the prefabs together. */
    String noun();

    /** A sentence that shows valid text. */
    String example();

    /** The start of a sentence that says how to get the enum into a package. */
    String moveTo(String packageName);
}
