package com.darkcollective.relix.optimizer;

import com.darkcollective.relix.analysis.SchemaAnnotations;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.optimizer.internal.custom.PlanContext;

/** What a {@link Rule} can ask while one plan is optimized. {@code NullRejection} and {@code JoinSides} need no context. */
public sealed interface RuleContext permits PlanContext {
    /** What the query was bound against. */
    SymbolTable symbols();

    /** Provenance, keys and nullability, and the source of new columns. */
    SchemaAnnotations annotations();

    /** Resolves the names of an expression among the columns of a relation, and types it. It cannot hold a subquery. */
    Operand bind(Operand expression, RelNode input);
}
