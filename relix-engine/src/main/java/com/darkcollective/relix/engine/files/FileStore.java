package com.darkcollective.relix.engine.files;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.engine.CsvOptions;
import com.darkcollective.relix.engine.SourceException;
import com.darkcollective.relix.engine.catalog.Redaction;
import com.darkcollective.relix.engine.catalog.Stamp;
import com.darkcollective.relix.engine.catalog.Store;
import com.darkcollective.relix.engine.catalog.StoredTable;
import com.darkcollective.relix.engine.csv.CsvTable;
import com.darkcollective.relix.engine.jdbc.Database;
import com.darkcollective.relix.engine.scan.ConnectorGuard;
import com.darkcollective.relix.engine.scan.ScannedTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A CSV or Parquet file, or a folder in which each such file is a table named after it. A table can also be a folder
 * of Parquet parts, if it is named like a Parquet file or lies in the source's folder.
 */
public final class FileStore implements Store {
    private static final Pattern TABLE_FILE = Pattern.compile("(?i)([^.].*)\\.(csv|tsv|parquet)");

    private final Name name;
    private final Path path;
    private final CsvOptions options;
    private final Database duckDb;

    public FileStore(String name, Path path, CsvOptions options, Database duckDb) {
        this.name = Name.of(name);
        this.path = path;
        this.options = options;
        this.duckDb = duckDb;
    }

    @Override
    public Name name() {
        return name;
    }

    @Override
    public boolean isOneTable() {
        return !Files.isDirectory(path) || ParquetParts.isNamedParquet(path);
    }

    @Override
    public List<Entry> list() {
        if (!Files.exists(path)) {
            throw failure("there is no file or folder '" + path + "'");
        }
        if (!isOneTable()) {
            reading(path, () -> {
                ParquetParts.refuseTableFormat(path);
                return path;
            });
        }
        Stream<Name> names = isOneTable()
                ? Stream.of(name)
                : files().map(FileStore::tableName).distinct();
        return names.map(table -> new Entry(null, table, true)).toList();
    }

    private Stream<Path> files() {
        return children(path).stream().filter(this::isTable);
    }

    private List<Path> children(Path folder) {
        try (Stream<Path> children = Files.list(folder)) {
            return children.sorted().toList();
        } catch (IOException e) {
            throw failure("cannot list '" + folder + "': " + e);
        }
    }

    private boolean isTable(Path file) {
        return Files.isDirectory(file)
                ? ParquetParts.areIn(file)
                : TABLE_FILE.matcher(file.getFileName().toString()).matches();
    }

    private static Name tableName(Path file) {
        return Name.of(TABLE_FILE.matcher(file.getFileName().toString()).replaceFirst("$1"));
    }

    @Override
    public StoredTable describe(Entry entry, RelationName known) {
        List<Path> files = filesOf(entry);
        if (files.size() != 1) {
            throw failure(entry.name() + " must be one file, but is " + files);
        }
        Path file = files.get(0);
        return reading(file, () -> {
            if (Files.isDirectory(file) || ParquetParts.isParquet(file)) {
                Path root = file.toRealPath();
                List<Path> parts = ParquetParts.of(root);
                return duckDb.withLink(engine -> new ParquetTable(engine, root, parts).describe(name.text(), known));
            }
            ConnectorGuard guard = new ConnectorGuard(name.text(), null, Redaction.NONE);
            return new FileTable.Csv(ScannedTable.describe(CsvTable.open(file, options), known, guard));
        });
    }

    private List<Path> filesOf(Entry entry) {
        return isOneTable()
                ? List.of(path)
                : children(path).stream()
                        .filter(file -> tableName(file).equals(entry.name()) && isTable(file))
                        .toList();
    }

    @Override
    public Map<Entry, Stamp> stamps(List<Entry> entries) {
        Map<Entry, Stamp> stamps = new HashMap<>();
        for (Entry entry : entries) {
            StringJoiner contents = new StringJoiner("\n");
            for (Path file : filesOf(entry)) {
                reading(file, () -> Files.isDirectory(file) ? ParquetParts.of(file.toRealPath()) : List.of(file))
                        .forEach(part -> contents.add(Stamp.of(part)));
            }
            stamps.put(entry, new Stamp("", contents.toString()));
        }
        return stamps;
    }

    private interface Reading<T> {
        T run() throws IOException;
    }

    private <T> T reading(Path file, Reading<T> work) {
        try {
            return work.run();
        } catch (IOException e) {
            throw failure("cannot read '" + file + "': " + e);
        } catch (SourceException e) {
            throw failure(e.problem());
        }
    }

    private SourceException failure(String problem) {
        return new SourceException("source " + name + ": " + problem);
    }
}
