package com.darkcollective.relix.cli;

import com.darkcollective.relix.analysis.Planner;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.Quoting;
import com.darkcollective.relix.ast.source.RelixException;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.cli.input.Query;
import com.darkcollective.relix.cli.output.Diagnostic;
import com.darkcollective.relix.cli.output.JsonReport;
import com.darkcollective.relix.cli.output.PlanReport;
import com.darkcollective.relix.cli.output.Terminal;
import com.darkcollective.relix.cli.output.Visible;
import com.darkcollective.relix.cli.picture.DotGraph;
import com.darkcollective.relix.cli.picture.HtmlPage;
import com.darkcollective.relix.cli.picture.Picture;
import com.darkcollective.relix.cli.picture.Picture.Rewrite;
import com.darkcollective.relix.cli.picture.Picture.Subject;
import com.darkcollective.relix.optimizer.OptimizationCode;
import com.darkcollective.relix.optimizer.OptimizationResult;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.Sql;
import com.darkcollective.relix.sql.SqlDialect;
import com.darkcollective.relix.sql.SqlWriter;
import com.darkcollective.relix.sql.WrittenSql;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

@Command(name = "optimize", description = "Optimize queries, and show what changed.")
final class OptimizeCommand implements Subcommand {
    enum Format {
        TREE(null),
        ALGEBRA(null),
        HTML(null),
        DOT(null),
        POSTGRESQL(SqlDialect.POSTGRESQL),
        DUCKDB(SqlDialect.DUCKDB),
        SQLITE(SqlDialect.SQLITE),
        SPARK(SqlDialect.SPARK),
        MYSQL(SqlDialect.MYSQL);

        final @Nullable SqlDialect dialect;

        Format(@Nullable SqlDialect dialect) {
            this.dialect = dialect;
        }

        /** An empty picture, if this format is one. */
        @Nullable
        Picture newPicture() {
            return switch (this) {
                case HTML -> new HtmlPage();
                case DOT -> new DotGraph();
                default -> null;
            };
        }
    }

    @Mixin
    InputOptions options = new InputOptions();

    @Mixin
    SourceOptions sourceOptions = new SourceOptions();

    @Mixin
    StatisticsOption statistics = new StatisticsOption();

    @Mixin
    ViewsOption views = new ViewsOption();

    @Option(
            names = "--to",
            paramLabel = "FORMAT",
            description =
                    "tree (the default): the plan before and after, and the rules that fired. algebra: the plan in the notation. html: a page that steps through the rules. dot: the plans for Graphviz. postgresql, duckdb, sqlite, spark or mysql (for MariaDB too): the plan as SQL.")
    Format to = Format.TREE;

    @Option(
            names = "--disable",
            paramLabel = "CODE",
            split = ",",
            converter = CodeConverter.class,
            description = "Rules to leave out; 'relix rules' lists them.")
    Set<OptimizationCode> disabled = EnumSet.noneOf(OptimizationCode.class);

    @Option(names = "--why", description = "Also list the rewrites that nearly applied, and why they did not.")
    boolean why;

    @Option(
            names = "--approximate",
            description =
                    "Also write what the dialect can only nearly compute, such as decimal arithmetic for SQLite. Without it, that is refused.")
    boolean approximate;

    @Option(
            names = "--keep-views",
            description = "Write each declared view by its name, for a reader who may use only the view.")
    boolean keepViews;

    @Override
    public int run(Host host) {
        try (Sources sources = sourceOptions.sources(host)) {
            return optimize(host, sources);
        }
    }

    private int optimize(Host host, Sources sources) {
        Terminal terminal = host.terminal();
        QueryOptimizer optimizer = optimizer(to.dialect);
        Picture picture = to.newPicture();
        SymbolTable symbols = keepViews ? sources.symbols().withViewsKept() : sources.symbols();
        int status = options.forEachQuery(host, symbols, statistics, query -> {
            OptimizationResult result = optimizer.optimize(query.plan(), query.symbols());
            WrittenSql sql = to.dialect == null ? null : write(result, to.dialect, query, sources);
            if (sql != null) {
                sql.warnings().forEach(warning -> terminal.warn(Diagnostic.warning(query.title(), warning)));
            }
            if (why && !options.json && to != Format.TREE) {
                terminal.warn(PlanReport.declined(result)); // Standard output is only the plan.
            }
            if (options.json) {
                Map<String, String> pictures = pictureField(subject(query, result, sources));
                terminal.print(List.of(JsonReport.optimized(query.file(), result, sql, why, pictures)));
            } else if (picture != null) {
                picture.add(subject(query, result, sources));
            } else if (sql != null) {
                sql.filterParameters()
                        .forEach((index, name) ->
                                terminal.print(List.of("-- parameter " + index + " is :" + Visible.text(name))));
                terminal.print((printable(sql).text() + ";").lines().toList());
            } else if (to == Format.ALGEBRA) {
                terminal.print(List.of("query { " + result.plan() + " };"));
            } else {
                terminal.section(query.title(), PlanReport.lines(result, why));
            }
        });
        if (picture != null) {
            terminal.print(picture.lines());
        }
        return status;
    }

    private QueryOptimizer optimizer(@Nullable SqlDialect target) {
        QueryOptimizer standard = views.optimizer(view -> true)
                .without(disabled)
                .withTarget(target == null ? Planner.NONE : Sql.planner(target));
        return why || to == Format.HTML ? standard.explaining() : standard;
    }

    private Subject subject(Query query, OptimizationResult result, Sources sources) {
        return new Subject(
                query.title(),
                query.language(),
                result,
                dialect -> {
                    OptimizationResult targeted = optimizer(dialect).optimize(result.original(), query.symbols());
                    return new Rewrite(targeted, printable(write(targeted, dialect, query, sources)));
                },
                () -> sources.firstScanIn(result.plan()).map(scan -> sources.plan(result.plan())));
    }

    /** In JSON each query has a picture of its own, under the name of the format. */
    private Map<String, String> pictureField(Subject subject) {
        Picture picture = to.newPicture();
        if (picture == null) {
            return Map.of();
        }
        picture.add(subject);
        return Map.of(to.name().toLowerCase(Locale.ROOT), String.join("\n", picture.lines()) + "\n");
    }

    /** The writer spells out the control characters of a string, but SQL has no way to do so in a name. */
    private static WrittenSql printable(WrittenSql sql) {
        if (sql.text().codePoints().anyMatch(c -> c != '\n' && Quoting.isHidden(c))) {
            throw new RelixException(
                    "a name holds a control character, which cannot be printed as SQL; use --json",
                    SourceLocation.NONE);
        }
        return sql;
    }

    /** A query that goes back to its own engine still means that database's order of strings. */
    private WrittenSql write(OptimizationResult result, SqlDialect dialect, Query query, Sources sources) {
        RelNode plan = result.plan();
        SqlWriter writer = Sql.writer(dialect).withTableNames(sources.ownNames(plan));
        if (approximate) {
            writer = writer.withApproximation();
        }
        return query.language().isOf(dialect)
                ? writer.withTargetCollation().writeBack(plan, result.original())
                : writer.write(plan);
    }

    static final class CodeConverter implements ITypeConverter<OptimizationCode> {
        @Override
        public OptimizationCode convert(String id) {
            return OptimizationCode.parse(id.strip())
                    .orElseThrow(() -> new TypeConversionException(
                            "no rule has the code '" + id + "' ('relix rules' lists them)"));
        }
    }
}
