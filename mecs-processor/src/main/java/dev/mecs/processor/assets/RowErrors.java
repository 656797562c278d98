package dev.mecs.processor.assets;

import dev.mecs.diagnostics.Code;
import dev.mecs.diagnostics.Diagnostic;
import dev.mecs.diagnostics.Location;
import dev.mecs.diagnostics.assets.AssetException;
import dev.mecs.diagnostics.assets.Row;
import dev.mecs.processor.model.ClassRef;
import dev.mecs.processor.parse.Declarations;
import dev.mecs.processor.parse.RejectedException;
import dev.mecs.processor.parse.UnresolvedException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Reports errors at rows of an asset database. It maps each generated declaration to its row, so that no error points
 * into generated code.
 */
final class RowErrors {
    private final Declarations declarations;
    private final URI file;
    private final String fileName;
    private final Consumer<Diagnostic> errors;
    private final Map<String, Row> rows = new HashMap<>();

    RowErrors(Path file, Declarations declarations, Consumer<Diagnostic> errors) {
        this.file = file.toUri();
        this.fileName = AssetException.printable(String.valueOf(file.getFileName()), 255);
        this.errors = errors;
        this.declarations = declarations;
    }

    /** Runs a reader on a row. If the row is invalid, this reports it and returns empty. */
    <T> Optional<T> attempt(Row row, Supplier<T> reader) {
        try {
            return Optional.of(reader.get());
        } catch (AssetException e) {
            report(row, e);
            return Optional.empty();
        } catch (UnresolvedException e) {
            declarations.waitIfPossible();
            report(
                    row,
                    new AssetException(
                            Code.MECS006,
                            "A class that the row depends on cannot be loaded.",
                            "Fix the compiler's other errors, or add the library that has it to the class path."));
            return Optional.empty();
        } catch (RejectedException e) {
            return Optional.empty();
        }
    }

    void report(Row row, AssetException error) {
        errors.accept(error.at(locate(row)));
    }

    void report(AssetException error) {
        errors.accept(error.at(Location.ofRow(file, "", error.line())));
    }

    /** Notes that a class, or its member of that name, comes from the row. */
    void note(ClassRef type, String member, Row row) {
        rows.putIfAbsent(type.canonicalName() + "#" + member, row);
    }

    Diagnostic relocate(Diagnostic error) {
        List<Location> inSource = new ArrayList<>();
        Set<Location> inRows = new LinkedHashSet<>();
        for (Location location : error.locations()) {
            Row row = rows.getOrDefault(location.type() + "#" + location.member(), rows.get(location.type() + "#"));
            Location actual = row == null ? location : locate(row);
            (actual.kind() == Location.Kind.ROW ? inRows : inSource).add(actual);
        }
        if (inRows.isEmpty()) return error;
        String places = inRows.stream()
                .map(Location::member)
                .filter(row -> !row.isEmpty())
                .collect(Collectors.joining(" and "));
        return new Diagnostic(
                error.code(),
                Stream.concat(inSource.stream(), inRows.stream()).toList(),
                error.summary() + " See " + fileName + (places.isEmpty() ? "" : ", " + places) + ".",
                error.fix());
    }

    Location locate(Row row) {
        return Location.ofRow(file, "table " + row.table() + ", row " + row.number(), row.line());
    }
}
