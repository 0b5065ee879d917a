package com.darkcollective.relix.bench.workload;

import com.darkcollective.relix.sql.InputDialect;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A named list of problems. Each is known by a short name, so that another JVM can build it again. */
public sealed interface Workload permits Corpus, DefaultPipeline, Shape, SqlText {
    /** Every workload. The corpora are in folders of {@code corpusFolder}, which need not exist. */
    static List<Workload> all(Path corpusFolder) {
        List<Workload> all = new ArrayList<>();
        all.add(new Corpus("job", InputDialect.POSTGRESQL, corpusFolder));
        all.add(new Corpus("tpch", InputDialect.DUCKDB, corpusFolder));
        all.add(new Corpus("tpcds", InputDialect.DUCKDB, corpusFolder));
        all.addAll(List.of(Shape.values()));
        return all;
    }

    static Optional<Workload> named(String label, Path corpusFolder) {
        return all(corpusFolder).stream()
                .flatMap(each -> each instanceof Corpus corpus ? Stream.of(each, new SqlText(corpus)) : Stream.of(each))
                .flatMap(each -> each.isLikeForLike() ? Stream.of(each, new DefaultPipeline(each)) : Stream.of(each))
                .filter(each -> each.label().equals(label))
                .findFirst();
    }

    String label();

    /** Whether relix runs only the rules that do what Calcite's do. */
    default boolean isLikeForLike() {
        return true;
    }

    /** The names of the problems. None, if their files are missing. */
    List<String> cases();

    Problem problem(String name);

    default List<Problem> problems() {
        return cases().stream().map(this::problem).toList();
    }

    /** What an optimizer has left undone, judging by the survey of its plan. */
    List<String> shortfalls(String name, Survey survey);
}
