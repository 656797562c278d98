package dev.mecs.diagnostics.assets;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;

/** The one definition of an asset database's tables. */
public final class AssetTables {
    /** Changes whenever a database made for one version would be misread by another. */
    public static final int VERSION = 1;

    private AssetTables() {}

    /** The SQL that makes an empty database, whose types go into the given Java package. */
    public static String script(String packageName) {
        try (InputStream tables = Objects.requireNonNull(AssetTables.class.getResourceAsStream("tables.sql"))) {
            return new String(tables.readAllBytes(), StandardCharsets.UTF_8)
                    + "\nINSERT INTO mecs_database (version, package) VALUES (" + VERSION + ", '"
                    + packageName.replace("'", "''") + "');\n";
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
