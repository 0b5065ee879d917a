package com.darkcollective.relix.bench.workload;

import static com.darkcollective.relix.ast.build.Plans.column;
import static com.darkcollective.relix.ast.build.Plans.table;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.build.Expression;
import com.darkcollective.relix.ast.build.Item;
import com.darkcollective.relix.ast.build.Relation;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Builds the shapes over tables {@code t0, t1, …}, of four nullable integer columns each. No table is read twice. */
final class ShapePlans {
    private static final List<String> COLUMNS = List.of("a", "b", "c", "d");

    private ShapePlans() {}

    static SymbolTable tables(int count) {
        List<TableColumn> columns = COLUMNS.stream()
                .map(name -> new TableColumn(Name.of(name), Type.INTEGER, true))
                .toList();
        return SymbolTable.empty()
                .with(IntStream.range(0, count)
                        .mapToObj(i -> new Table(RelationName.of("t" + i), columns, SourceLocation.NONE))
                        .toList());
    }

    /** Each table is joined to the one before on {@code a}, under {@code t0.a = 5} and a range on every {@code b}. */
    static Relation joinChain(int size) {
        Relation chain = scan(0);
        for (int i = 1; i < size; i++) {
            chain = chain.join(scan(i), link(i));
        }
        Expression[] ranges = IntStream.range(0, size)
                .boxed()
                .flatMap(i -> Stream.of(of(i, "b").ge(i), of(i, "b").lt(i + 100)))
                .toArray(Expression[]::new);
        return ends(
                chain.where(of(0, Survey.PINNED_COLUMN).eq(Survey.PINNED_VALUE).and(ranges)), size);
    }

    /** The chain with ⟕. The filter on the last table demotes its join, whose condition demotes the next, and so on. */
    static Relation outerChain(int size) {
        Relation chain = scan(0);
        for (int i = 1; i < size; i++) {
            chain = chain.leftJoin(scan(i), link(i));
        }
        return ends(chain.where(of(size - 1, "b").gt(0)), size);
    }

    /** One filter over a left-deep ⊎ of filtered scans. */
    static Relation wideUnion(int size) {
        Relation union = scan(0).where(column("b").gt(0));
        for (int i = 1; i < size; i++) {
            union = union.unionAll(scan(i).where(column("b").gt(i)));
        }
        return union.where(column("a").eq(5)).project("c", "d");
    }

    /** Filters and projections in turn, {@code size} in all. Each projection renames every column. */
    static Relation viewStack(int size) {
        Relation stack = scan(0);
        String suffix = "";
        for (int i = 0; i < size / 2; i++) {
            String before = suffix;
            String after = "_" + i;
            stack = stack.where(column(COLUMNS.get(i % COLUMNS.size()) + before).ne(i))
                    .project(COLUMNS.stream()
                            .map(name -> column(name + before).as(name + after))
                            .toArray(Item[]::new));
            suffix = after;
        }
        return stack.project("c" + suffix, "d" + suffix);
    }

    /** Conjuncts on each side of one join in turn. None implies another. */
    static Relation widePredicate(int size) {
        Expression[] others =
                IntStream.range(1, size).mapToObj(i -> of(i % 2, "b").ne(i)).toArray(Expression[]::new);
        return ends(scan(0).join(scan(1), link(1)).where(of(0, "b").ne(0).and(others)), 2);
    }

    private static Relation ends(Relation joined, int tables) {
        return joined.project(of(0, "c"), of(tables - 1, "d"));
    }

    private static Expression link(int table) {
        return of(table - 1, "a").eq(of(table, "a"));
    }

    private static Relation scan(int table) {
        return table("t" + table);
    }

    private static Expression of(int table, String name) {
        return column("t" + table, name);
    }
}
