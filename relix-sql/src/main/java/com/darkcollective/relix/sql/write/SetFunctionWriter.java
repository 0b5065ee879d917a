package com.darkcollective.relix.sql.write;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.relation.FunctionScanNode;
import com.darkcollective.relix.ast.relation.LateralJoinNode;
import com.darkcollective.relix.ast.relation.ProjectSetNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.sql.dialect.SetFunctions;
import com.darkcollective.relix.sql.text.Fragment;
import com.darkcollective.relix.sql.text.Query;
import com.darkcollective.relix.sql.text.Source;
import com.darkcollective.relix.sql.text.UniqueNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes functions in FROM, and set-returning calls in a select list. */
final class SetFunctionWriter {
    private static final KindSet SETS = KindSet.of(Kind.FUNCTION_SCAN, Kind.PROJECT_SET);

    private final QueryWriter writer;
    private final Bindings bindings;
    private final SetFunctions forms;

    SetFunctionWriter(QueryWriter writer) {
        this.writer = writer;
        this.bindings = writer.bindings;
        this.forms = writer.dialect.setFunctions();
    }

    Block scan(FunctionScanNode scan) {
        if (!forms.standsInFrom(scan)) {
            return beside(new Block(null), List.of(), scan);
        }
        List<Column> columns = new ArrayList<>(scan.declaredColumns());
        boolean sorts = !forms.keepsOrder() && bindings.level > 0;
        if (sorts && !scan.hasOrdinality()) {
            columns.add(ordinal());
        }
        Fragment calls = forms.inFrom(scan, writer.expressions::write);
        Source source = Source.function(
                sorts || scan.hasOrdinality() ? Fragment.atom(calls, " WITH ORDINALITY") : calls,
                Objects.requireNonNullElse(columns.get(0).qualifier(), Bindings.DERIVED),
                Bindings.names(columns, new UniqueNames()),
                bindings.level);
        Block block = bindings.read(source, columns);
        List<Fragment> values =
                Lists.zip(source.columns(), columns, (value, column) -> forms.typed(value, column, scan));
        bindings.bind(columns, values);
        block.computes = !Lists.all(values, bindings::isPlain);
        block.alias = columns.get(0).qualifier();
        if (sorts) {
            block.order = List.of(new Query.Order(values.get(values.size() - 1), ""));
        }
        return block;
    }

    Block projectSet(ProjectSetNode node) {
        return expand(
                writer.block(node.input()), node.input().heading(), node.expressions(), node.declaredColumns(), null);
    }

    /** Whether a lateral must be told the order of this, its right input. */
    boolean losesOrder(RelNode right) {
        return !forms.keepsOrder() && right.containsAny(SETS);
    }

    /** A lateral whose calls stand in the select list of its left input, and so stay in order. Null for any other. */
    @Nullable
    Block inSelectList(LateralJoinNode lateral) {
        RelNode right = lateral.right();
        RelNode bottom = right instanceof SelectionNode filter ? filter.input() : right;
        if (lateral.isOuter() || !(bottom instanceof FunctionScanNode scan) || forms.standsInFrom(scan)) {
            return null;
        }
        return right instanceof SelectionNode filter
                ? writer.block(filter.withInput(lateral.withInputs(lateral.left(), scan)))
                : beside(writer.block(lateral.left()), lateral.left().heading(), scan);
    }

    private Block beside(Block input, List<Column> heading, FunctionScanNode scan) {
        List<Column> columns = scan.declaredColumns();
        int calls = scan.expressions().size();
        if (columns.size() != calls + (scan.hasOrdinality() ? 1 : 0)) {
            throw forms.lacking(scan);
        }
        return expand(
                input,
                heading,
                scan.expressions(),
                columns.subList(0, calls),
                scan.hasOrdinality() ? columns.get(calls) : null);
    }

    /** The calls end their SELECT, since one that was dropped or repeated there would change the rows. */
    private Block expand(
            Block input, List<Column> heading, List<Operand> calls, List<Column> columns, @Nullable Column ordinality) {
        boolean computes = !Lists.all(bindings.of(heading), bindings::isPlain);
        Block block = input.isPast(Block.Stage.ROWS) || computes ? bindings.wrap(input, heading, true) : input;
        boolean sorts = !forms.keepsOrder() && (bindings.level > 0 || !block.order.isEmpty());
        List<Column> all = new ArrayList<>(Lists.concat(heading, columns));
        List<Fragment> values = Lists.map(calls, call -> forms.inSelectList(call, writer.expressions::write));
        if (sorts || ordinality != null) {
            Fragment number = forms.ordinal(calls, writer.expressions::write);
            all.add(ordinality == null ? ordinal() : ordinality);
            values.add(number);
        }
        bindings.bind(all.subList(heading.size(), all.size()), values);
        Bindings.Export export = bindings.export(block, all, forms.keepsOrder());
        Name alias = Objects.requireNonNullElse(columns.get(0).qualifier(), Bindings.DERIVED);
        Block expanded =
                bindings.read(Source.expanded(export.query(), alias, export.names(), bindings.level), all, export);
        if (sorts) {
            expanded.order =
                    Lists.concat(expanded.order, List.of(new Query.Order(bindings.of(all.get(all.size() - 1)), "")));
        }
        return expanded;
    }

    private Column ordinal() {
        return writer.lowering.fresh("ordinality", Type.BIGINT);
    }
}
