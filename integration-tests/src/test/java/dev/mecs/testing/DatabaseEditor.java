package dev.mecs.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/** Keeps a database open in WAL mode, as an editor does. Until it is closed, its commits are only in the log. */
public final class DatabaseEditor implements AutoCloseable {
    private final Connection connection;

    /** Makes a database from a script, which goes into the main file. */
    public DatabaseEditor(Path file, String script) throws IOException, SQLException {
        Files.createDirectories(file.getParent());
        connection = DriverManager.getConnection("jdbc:sqlite:" + file.toUri());
        execute(script);
        execute("PRAGMA journal_mode = WAL; PRAGMA wal_autocheckpoint = 0; PRAGMA synchronous = OFF");
    }

    public void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.executeUpdate(sql);
        }
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
