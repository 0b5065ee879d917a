package com.darkcollective.relix.conformance.fuzz;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.notation.Notation;
import com.darkcollective.relix.ast.source.RelixException;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.sql.InputDialect;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.testkit.cases.Cases;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What every parser promises: any text gives a tree, or a {@link RelixException} that has a place. */
final class Reading {
    /** How long each target runs. */
    static final String DURATION = "2m";

    /** An input that takes longer than this is a finding. */
    static final int SECONDS_FOR_AN_INPUT = 10;

    private Reading() {}

    static Stream<byte[]> seeds(String folder) {
        return Cases.in(folder).stream()
                .map(file -> file.text().replaceAll("(?m)^(--|INSERT).*\\R", "").getBytes(StandardCharsets.UTF_8));
    }

    static SourceText text(byte[] bytes) {
        return new SourceText("fuzz", new String(bytes, StandardCharsets.UTF_8));
    }

    /** The result, or nothing if the input was properly refused. */
    static <T> Optional<T> unlessRefused(Supplier<T> work) {
        try {
            return Optional.of(work.get());
        } catch (RelixException refusal) {
            if (!refusal.location().isKnown()) {
                throw new AssertionError("the error has no place", refusal);
            }
            return Optional.empty();
        }
    }

    static void sql(InputDialect dialect, byte[] bytes) {
        unlessRefused(() -> Sql.reader(dialect).readLeniently(text(bytes), SymbolTable.empty()))
                .ifPresent(script -> script.queries()
                        .forEach(query ->
                                unlessRefused(query).ifPresent(plan -> Notation.parseRelation(plan.toString()))));
    }
}
