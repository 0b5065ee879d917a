package com.darkcollective.relix.bench.workload;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Real queries: a folder with {@code schema.sql}, and one query in each file of {@code queries}. */
public final class Corpus implements Workload {
    private static final String SUFFIX = ".sql";
    private static final String DATE = "('\\d{4}-\\d\\d-\\d\\d')";
    private static final Pattern ANY_SPELLING =
            Pattern.compile("(?i)\\bCAST\\s*\\(\\s*" + DATE + "\\s+AS\\s+date\\s*\\)|(?:\\bDATE\\s+)?" + DATE);

    private final String label;
    private final InputDialect dialect;
    private final Path folder;
    private @Nullable SymbolTable schema;

    Corpus(String label, InputDialect dialect, Path corpusFolder) {
        this.label = label;
        this.dialect = dialect;
        this.folder = corpusFolder.resolve(label);
    }

    /** The folder that {@code RELIX_CORPUS} names, or else {@code ../shared/corpus} from the repository's root. */
    public static Path defaultFolder() {
        String given = System.getenv("RELIX_CORPUS");
        Path folder = given == null || given.isEmpty()
                ? Path.of(System.getProperty("relix.root", "."), "..", "shared", "corpus")
                : Path.of(given);
        return folder.toAbsolutePath();
    }

    @Override
    public String label() {
        return label;
    }

    public InputDialect dialect() {
        return dialect;
    }

    @Override
    public List<String> cases() {
        if (!Files.isRegularFile(schemaFile()) || !Files.isDirectory(queries())) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(queries())) {
            return files.map(file -> String.valueOf(file.getFileName()))
                    .filter(name -> name.endsWith(SUFFIX))
                    .map(name -> name.substring(0, name.length() - SUFFIX.length()))
                    .sorted(Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public Problem problem(String name) {
        if (schema == null) {
            schema = SymbolTable.of(Sql.reader(dialect).read(text(schemaFile()), SymbolTable.empty()));
        }
        SourceText sql = withDateLiterals(text(queryFile(name)));
        RelNode bound = Sql.reader(dialect).read(sql, schema).queries().get(0);
        return new Problem(Notation.parseRelation(bound.toString()), schema, sql.text());
    }

    @Override
    public List<String> shortfalls(String name, Survey survey) {
        if (!label.equals("job")) {
            // A HAVING, or a filter over a window or an outer join, rightly stays where it is.
            return survey.filtersOverProducts() == 0
                    ? List.of()
                    : List.of("filters over a product: " + survey.filtersOverProducts());
        }
        return survey.unpushedFilters(1);
    }

    public Path queryFile(String name) {
        return queries().resolve(name + SUFFIX);
    }

    public Path schemaFile() {
        return folder.resolve("schema.sql");
    }

    private Path queries() {
        return folder.resolve("queries");
    }

    /** To fold a cast of text to a date, written or implied, Calcite would compile Java inside the timed call. A literal means the same. */
    private static SourceText withDateLiterals(SourceText sql) {
        return new SourceText(sql.name(), ANY_SPELLING.matcher(sql.text()).replaceAll("DATE $1$2"));
    }

    private static SourceText text(Path file) {
        try {
            return new SourceText(file.toString(), Files.readString(file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
