package dev.mecs.diagnostics.assets;

import dev.mecs.diagnostics.text.BundledFiles;

/** Defines the SQL tables of an asset database, for both the command line and the processor. */
public final class AssetTables {
    /** Changes whenever a database made for one version would be misread by another. */
    public static final int VERSION = 1;

    private AssetTables() {}

    /** The SQL that makes an empty database, whose types go into the given Java package. */
    public static String script(String packageName) {
        return BundledFiles.text(AssetTables.class, "tables.sql")
                + "\nINSERT INTO mecs_database (version, package) VALUES (" + VERSION + ", '"
                + packageName.replace("'", "''") + "');\n";
    }
}
