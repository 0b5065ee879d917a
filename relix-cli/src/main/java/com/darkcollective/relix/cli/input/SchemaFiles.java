package com.darkcollective.relix.cli.input;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.source.RelixException;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The SQL files and folders of a schema, which are read as one history. */
public final class SchemaFiles {
    private final List<SourceText> texts = new ArrayList<>();

    /** Adds a file, or the migrations of a folder. */
    public void add(Input input) {
        File folder = new File(input.name());
        if (input.name().equals("-") || !folder.isDirectory()) {
            texts.add(Migrations.upwards(Document.text(input)));
            return;
        }
        try {
            Migrations.files(folder.toPath()).forEach(file -> texts.add(Migrations.upwards(read(file.toString()))));
        } catch (IOException | UncheckedIOException e) {
            throw new RelixException("cannot read it: " + e.getMessage(), SourceLocation.NONE);
        }
    }

    public Document read(Input first, SymbolTable given) {
        InputDialect dialect = Objects.requireNonNull(first.language().dialect);
        return Document.of(first, Sql.reader(dialect).readLeniently(texts, given, SchemaFiles::included));
    }

    public static boolean holdSql(Input input) {
        return input.language().dialect != null;
    }

    /** psql looks beside the including file or where it was started, by the command. Either will do here. */
    private static SourceText included(SourceText from, String name) {
        File beside = new File(new File(from.name()).getParentFile(), name);
        return read(beside.isFile() ? beside.getPath() : name);
    }

    private static SourceText read(String path) {
        return Input.at(path, Language.POSTGRESQL, InputStream.nullInputStream())
                .text()
                .get();
    }
}
