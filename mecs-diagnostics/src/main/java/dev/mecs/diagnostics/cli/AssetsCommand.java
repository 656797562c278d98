package dev.mecs.diagnostics.cli;

import dev.mecs.diagnostics.assets.AssetException;
import dev.mecs.diagnostics.assets.AssetReader;
import dev.mecs.diagnostics.assets.AssetTables;
import dev.mecs.diagnostics.assets.AssetUpgrade;
import dev.mecs.diagnostics.assets.Sqlite;
import dev.mecs.runtime.internal.snapshot.AtomicFile;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import javax.lang.model.SourceVersion;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The {@code mecs assets} command, which creates and upgrades the tables of an asset database. */
@Command(
        name = "assets",
        description = "Works on an asset database.",
        subcommands = {AssetsCommand.Init.class, AssetsCommand.Upgrade.class})
final class AssetsCommand {

    @Command(
            name = "init",
            description = "Creates MECS's tables, in a new file or beside the tables of a SQLite database.")
    @SuppressWarnings("NullAway.Init") // picocli sets the fields.
    static final class Init implements Callable<Integer> {
        @Spec
        CommandSpec spec;

        @Parameters(
                paramLabel = "FILE",
                defaultValue = "assets.sql",
                description =
                        "A script if it ends in .sql, and otherwise a SQLite database. Default: ${DEFAULT-VALUE}.")
        Path file;

        @Option(
                names = "--package",
                paramLabel = "NAME",
                defaultValue = "game",
                description = "The Java package of the types that rows declare. Default: ${DEFAULT-VALUE}.")
        String packageName;

        @Override
        public Integer call() throws IOException {
            if (!packageName.isEmpty() && !SourceVersion.isName(packageName)) {
                throw new ParameterException(spec.commandLine(), "\"" + packageName + "\" is no Java package name");
            }
            Path folder = file.toAbsolutePath().getParent();
            if (folder != null && !Files.isDirectory(folder)) Files.createDirectories(folder);
            String script = AssetTables.script(packageName);
            if (file.toString().toLowerCase(Locale.ROOT).endsWith(".sql")) {
                if (Files.exists(file)) throw new CommandFailure(file + " already exists, and was left as it is.");
                AtomicFile.write(file, out -> out.write(script.getBytes(StandardCharsets.UTF_8)));
            } else {
                addTables(script);
            }
            spec.commandLine()
                    .getOut()
                    .println("Created the tables for the package " + packageName + " in " + file
                            + ". Compile with -Amecs.assets=" + file.toAbsolutePath());
            return 0;
        }

        /** Uses one transaction, so that a database which already has one of the tables is left unchanged. */
        private void addTables(String script) {
            try (Connection database = Sqlite.openForWriting(file);
                    Statement statement = database.createStatement()) {
                database.setAutoCommit(false);
                statement.executeUpdate(script);
                database.commit();
            } catch (SQLException e) {
                throw new CommandFailure(file + " was left as it is: " + e.getMessage(), e);
            }
        }
    }

    @Command(name = "upgrade", description = "Adds the latest version's tables and columns, and keeps all else.")
    @SuppressWarnings("NullAway.Init") // picocli sets the fields.
    static final class Upgrade implements Callable<Integer> {
        @Spec
        CommandSpec spec;

        @Parameters(
                paramLabel = "FILE",
                defaultValue = "assets.sql",
                description = "A script or a SQLite database. Default: ${DEFAULT-VALUE}.")
        Path file;

        @Override
        public Integer call() throws IOException {
            if (!Files.isRegularFile(file)) throw new CommandFailure("There is no asset database at " + file + ".");
            try {
                boolean changed = AssetReader.isDatabase(file) ? AssetUpgrade.upgradeDatabase(file) : upgradeScript();
                spec.commandLine()
                        .getOut()
                        .println(file + (changed ? " now" : " already") + " has version " + AssetTables.VERSION + ".");
                return 0;
            } catch (AssetException e) {
                throw new CommandFailure(file + " was left as it is. " + e.summary() + " " + e.fix(), e);
            } catch (SQLException e) {
                throw new CommandFailure(file + " was left as it is: " + AssetReader.reason(e) + ".", e);
            }
        }

        private boolean upgradeScript() throws IOException, SQLException {
            Optional<byte[]> upgraded = AssetUpgrade.upgradeScript(file);
            if (upgraded.isPresent()) AtomicFile.write(file, out -> out.write(upgraded.get()));
            return upgraded.isPresent();
        }
    }
}
