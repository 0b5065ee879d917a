package com.darkcollective.relix.ast.relation;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.MaterializationMode;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.internal.FixedList;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;

/** A fixed point: the rows of the seed, and of the step applied to the last rows found until there are none. The step
 * reads those under this node's name. In SET mode, a row that was found before does not count. It may fail, since
 * it may never end. */
public final class RecursionNode extends BinaryNode {
    private final Name name;
    private final MaterializationMode mode;

    public RecursionNode(
            Name name,
            RelNode seed,
            RelNode step,
            MaterializationMode mode,
            List<Column> columns,
            SourceLocation location) {
        super(Kind.RECURSION, columns.isEmpty() ? UNBOUND : MAY_FAIL, seed, step, FixedList.of(), columns, location);
        this.name = name;
        this.mode = mode;
    }

    public Name name() {
        return name;
    }

    public RelNode seed() {
        return left();
    }

    public RelNode step() {
        return right();
    }

    public MaterializationMode mode() {
        return mode;
    }

    @Override
    RelNode over(RelNode left, RelNode right) {
        return new RecursionNode(name, left, right, mode, declaredColumns(), location());
    }

    @Override
    public RelNode with(List<Operand> expressions, List<Column> columns) {
        return new RecursionNode(name, seed(), step(), mode, columns, location());
    }

    @Override
    protected Object attributes() {
        return FixedList.of(name.folded(), mode);
    }
}
