package com.darkcollective.relix.cli;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.analysis.reference.Answer;
import com.darkcollective.relix.analysis.reference.ReferenceEvaluator;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Trees;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.NativeFunction;
import com.darkcollective.relix.ast.source.RelixException;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.cli.input.Query;
import com.darkcollective.relix.cli.output.CsvRows;
import com.darkcollective.relix.cli.output.FetchReport;
import com.darkcollective.relix.cli.output.JsonReport;
import com.darkcollective.relix.cli.output.JsonRows;
import com.darkcollective.relix.cli.output.Progress;
import com.darkcollective.relix.cli.output.RowReport;
import com.darkcollective.relix.cli.output.Spool;
import com.darkcollective.relix.cli.output.TableRows;
import com.darkcollective.relix.cli.output.Terminal;
import com.darkcollective.relix.cli.output.Traffic;
import com.darkcollective.relix.engine.ExecutionPlan;
import com.darkcollective.relix.engine.Fetch;
import com.darkcollective.relix.engine.Result;
import com.darkcollective.relix.optimizer.QueryOptimizer;
import com.darkcollective.relix.sql.UnsupportedSqlException;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.TypeConversionException;

@Command(name = "run", description = "Run queries, and print their rows.")
final class RunCommand implements Subcommand {
    private static final Duration LONG_FETCH = Duration.ofSeconds(1);

    enum Engine {
        DUCKDB,
        REFERENCE
    }

    enum Format {
        TABLE,
        CSV,
        EXCEL_CSV
    }

    @Mixin
    InputOptions options = new InputOptions();

    @Mixin
    SourceOptions sourceOptions = new SourceOptions();

    @Mixin
    LimitOptions limits = new LimitOptions();

    @Mixin
    StatisticsOption statistics = new StatisticsOption();

    @Mixin
    ViewsOption views = new ViewsOption();

    @Option(
            names = "--engine",
            paramLabel = "ENGINE",
            description =
                    "duckdb (the default): embedded DuckDB runs what the sources do not. reference: a plain interpreter, for small inline tables.")
    @Nullable
    Engine engine;

    @Option(names = "--no-optimize", description = "Run each query as it was written.")
    boolean asWritten;

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            converter = FormatConverter.class,
            description = "table (the default), csv (exact) or excel-csv (for a spreadsheet).")
    @Nullable
    Format format;

    @Option(
            names = "--time-zone",
            paramLabel = "ZONE",
            converter = ValueConverter.Zone.class,
            description =
                    "The zone, such as Europe/Oslo, in which zoneless literals are read and fields are taken. UTC by default.")
    ZoneId zone = ZoneOffset.UTC;

    @Option(names = "--explain", description = "Print the SQL for each source, and run nothing.")
    boolean explain;

    @Option(names = "--stats", description = "Also print the rows, estimate and time of each fetch, to standard error.")
    boolean stats;

    @Override
    public int run(Host host) {
        refuseTogether(options.json && format != null, "--json and --format");
        refuseTogether(explain && format != null, "--explain and --format");
        refuseTogether(explain && stats, "--explain and --stats");
        refuseTogether(explain && engine == Engine.REFERENCE, "--explain and --engine reference");
        refuseTogether(!isInUtc() && engine == Engine.REFERENCE, "--time-zone and --engine reference");
        refuseTogether(limits.areGiven() && engine == Engine.REFERENCE, "limits and --engine reference");
        refuseTogether(asWritten && views.on, "--no-optimize and --use-materialized-views");
        // A view that a script declares has no rows here.
        QueryOptimizer optimizer = views.optimizer(view -> view.location().equals(SourceLocation.NONE));
        try (Sources sources = sourceOptions.sources(host, zone)) {
            return options.forEachQuery(
                    host, sources.symbols(), statistics, query -> answer(query, optimizer, sources, host.terminal()));
        }
    }

    private void refuseTogether(boolean given, String names) {
        if (given) {
            throw new ParameterException(options.command.commandLine(), names + " cannot be used together");
        }
    }

    private void answer(Query query, QueryOptimizer optimizer, Sources sources, Terminal terminal) {
        RelNode bound = Binder.bindOnce(query.plan(), query.symbols()).plan();
        RelNode plan =
                asWritten ? bound : optimizer.optimize(bound, query.symbols()).plan();
        if (engine == Engine.REFERENCE) {
            sources.firstScanIn(bound).ifPresent(scan -> {
                throw new RelixException(
                        scan.name() + " is in a source, and the reference engine reads only inline tables;"
                                + " use --engine duckdb",
                        scan.location());
            });
            evaluate(query, plan, terminal);
            return;
        }
        ExecutionPlan execution;
        try {
            execution = sources.plan(plan);
        } catch (UnsupportedSqlException e) {
            if (engine != null
                    || explain
                    || !isInUtc()
                    || limits.areGiven()
                    || sources.firstScanIn(bound).isPresent()
                    || needsAnEngine(plan)) {
                throw e;
            }
            terminal.warn(List.of(query.title() + ": note: the reference engine runs this query: " + e.problem()));
            evaluate(query, plan, terminal);
            return;
        }
        if (!explain) {
            execute(query, execution, terminal);
        } else if (options.json) {
            terminal.print(List.of(JsonReport.explained(query.file(), plan.heading(), execution)));
        } else {
            terminal.section(query.title(), Lists.concat(List.of(""), execution.explain()));
        }
    }

    /** The reference engine knows no other zone. */
    private boolean isInUtc() {
        return zone.normalized().equals(ZoneOffset.UTC);
    }

    /** The reference engine computes no native call, and would compare a value of an unknown type as its text. */
    private static boolean needsAnEngine(RelNode plan) {
        return Trees.nodes(plan).stream()
                .anyMatch(node -> node instanceof Operand value
                        && (value.type().isOpaque() || NativeFunction.calledBy(value) != null));
    }

    private void evaluate(Query query, RelNode plan, Terminal terminal) {
        Answer answer = ReferenceEvaluator.over(query.symbols()).evaluate(plan);
        try (Spool spool = new Spool()) {
            RowReport report = report(query, answer.columns(), spool, terminal);
            answer.rows().forEach(report::add);
            print(query, report, Traffic.NONE, terminal);
        }
    }

    /** Nothing is printed until the last row is in, so a source that fails leaves no part of an answer. */
    private void execute(Query query, ExecutionPlan execution, Terminal terminal) {
        try (Spool spool = new Spool()) {
            RowReport report;
            List<Fetch> fetches;
            try (Progress progress = new Progress(terminal, LONG_FETCH);
                    Result result = execution.query(limits.limits()).run(progress)) {
                report = report(query, result.columns(), spool, terminal);
                while (result.next()) {
                    report.add(result.row());
                }
                fetches = result.fetches();
            }
            List<Traffic.Counted> parquet = stats
                    ? Lists.map(execution.parquetScans(), scan -> Traffic.Counted.of(scan, limits.limits()))
                    : null;
            print(query, report, new Traffic(fetches, parquet), terminal);
        }
    }

    private void print(Query query, RowReport report, Traffic traffic, Terminal terminal) {
        report.print(traffic);
        if (stats) {
            terminal.warn(Lists.concat(List.of("-- " + query.title()), FetchReport.counts(traffic)));
        }
    }

    private RowReport report(Query query, List<Column> columns, Spool spool, Terminal terminal) {
        if (options.json) {
            return new JsonRows(query.file(), columns, spool, terminal);
        }
        return switch (Objects.requireNonNullElse(format, Format.TABLE)) {
            case TABLE -> new TableRows(query.title(), columns, spool, terminal);
            case CSV -> CsvRows.exact(columns, spool, terminal);
            case EXCEL_CSV -> CsvRows.forExcel(columns, spool, terminal);
        };
    }

    static final class FormatConverter implements ITypeConverter<Format> {
        @Override
        public Format convert(String name) {
            return Arrays.stream(Format.values())
                    .filter(format -> format.name().replace('_', '-').equalsIgnoreCase(name))
                    .findFirst()
                    .orElseThrow(() ->
                            new TypeConversionException("expected table, csv or excel-csv but was '" + name + "'"));
        }
    }
}
