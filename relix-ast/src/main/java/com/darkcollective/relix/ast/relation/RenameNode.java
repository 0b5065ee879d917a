package com.darkcollective.relix.ast.relation;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** ρ: gives its input a new qualifier, new column names, or both. Before binding, the expressions are the columns
 * to rename; with none, the new names go by position. Once bound, the expressions are the input's whole heading, in
 * order, and every column is a new identity. */
public final class RenameNode extends ComputingNode {
    private final @Nullable Name qualifier;

    public RenameNode(
            @Nullable Name qualifier,
            List<Operand> renamed,
            List<Column> columns,
            RelNode input,
            SourceLocation location) {
        super(
                Kind.RENAME,
                columns.isEmpty() && !(input.isBound() && input.heading().isEmpty()) ? UNBOUND : PURE,
                input,
                renamed,
                columns,
                location);
        this.qualifier = qualifier;
    }

    /** The qualifier of every column, or null if each keeps its own. */
    public @Nullable Name qualifier() {
        return qualifier;
    }

    @Override
    RelNode over(RelNode input) {
        return new RenameNode(qualifier, expressions(), declaredColumns(), input, location());
    }

    @Override
    public RelNode with(List<Operand> expressions, List<Column> columns) {
        return new RenameNode(qualifier, expressions, columns, input(), location());
    }

    @Override
    protected Object attributes() {
        return isBound() || qualifier == null ? Kind.RENAME : qualifier.folded();
    }
}
