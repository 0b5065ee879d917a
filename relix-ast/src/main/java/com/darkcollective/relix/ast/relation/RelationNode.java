package com.darkcollective.relix.ast.relation;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A relation by name. Binding leaves a scan of a table here, and turns other names into a {@link ViewNode} or a
 * {@link WithReferenceNode}. A narrowed scan lists the columns that it reads, as in {@code Orders[id, amount]}. */
public final class RelationNode extends LeafNode {
    private final RelationName name;
    private final @Nullable Name alias;
    private final @Nullable Table table;
    private final boolean narrowed;
    private final ScanOptions options;

    /** A scan as the binder makes it, where {@code name} must stand for {@code table}: binding again goes by the name. */
    public RelationNode(
            RelationName name,
            @Nullable Name alias,
            @Nullable Table table,
            List<Column> columns,
            boolean narrowed,
            SourceLocation location) {
        this(name, alias, table, columns, narrowed, ScanOptions.NONE, location);
    }

    private RelationNode(
            RelationName name,
            @Nullable Name alias,
            @Nullable Table table,
            List<Column> columns,
            boolean narrowed,
            ScanOptions options,
            SourceLocation location) {
        super(
                Kind.RELATION,
                table == null ? UNBOUND : effects(options) | effects(table.definition()),
                null,
                options.expressions(),
                columns,
                location);
        this.options = options;
        this.name = name;
        this.alias = alias;
        this.table = table;
        this.narrowed = narrowed;
    }

    /** An unbound reference to a whole relation. */
    public RelationNode(RelationName name, @Nullable Name alias, SourceLocation location) {
        this(name, alias, null, FixedList.of(), false, location);
    }

    private static int effects(ScanOptions options) {
        ScanOptions.TableSample sample = options.sample();
        boolean varies = options.lock() != null || (sample != null && sample.seed() == null);
        return (varies ? VOLATILE : PURE) | (sample == null ? PURE : MAY_FAIL);
    }

    private static int effects(@Nullable RelNode view) {
        return view == null ? PURE : (view.isVolatile() ? VOLATILE : PURE) | (view.mayFail() ? MAY_FAIL : PURE);
    }

    public ScanOptions options() {
        return options;
    }

    public RelationNode withOptions(ScanOptions other) {
        return other == options
                ? this
                : new RelationNode(name, alias, table, declaredColumns(), narrowed, other, location());
    }

    /** This scan, of a table with the same name and columns. */
    public RelationNode withTable(Table twin) {
        return twin == table
                ? this
                : new RelationNode(name, alias, twin, declaredColumns(), narrowed, options, location());
    }

    public RelationName name() {
        return name;
    }

    /** The qualifier of the columns, when it is not the name. */
    public @Nullable Name alias() {
        return alias;
    }

    /** The table that a bound scan reads. Each of its columns has the name of one of the table's. */
    public Table table() {
        if (table == null) {
            throw new IllegalStateException(name + " is not bound");
        }
        return table;
    }

    /** The first of a bound scan's columns that is a system column, such as {@code ctid}, or null. */
    public @Nullable Column systemColumn() {
        for (int i = 0; narrowed && i < declaredColumns().size(); i++) {
            if (table().positionOf(declaredColumns().get(i).name()) < 0) {
                return declaredColumns().get(i);
            }
        }
        return null;
    }

    public boolean isNarrowed() {
        return narrowed;
    }

    @Override
    public RelNode with(List<Operand> expressions, List<Column> columns) {
        return new RelationNode(
                name,
                alias,
                table,
                columns,
                narrowed || columns.size() != declaredColumns().size(),
                options.with(expressions),
                location());
    }

    @Override
    protected Object attributes() {
        if (options.equals(ScanOptions.NONE)) {
            return identity();
        }
        ScanOptions.TableSample sample = options.sample();
        return Arrays.asList(
                identity(),
                options.only(),
                options.lock(),
                sample == null
                        ? null
                        : FixedList.of(sample.method(), sample.arguments().size()));
    }

    private Object identity() {
        return table != null
                ? table.name()
                : name.toString().toLowerCase(Locale.ROOT)
                        + (alias == null ? "" : " " + alias.folded())
                        + (narrowed ? "[]" : "");
    }
}
