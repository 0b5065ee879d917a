package com.darkcollective.relix.optimizer.internal.driver;

import com.darkcollective.relix.analysis.ColumnFactory;
import com.darkcollective.relix.analysis.Planner;
import com.darkcollective.relix.analysis.PropertyDeriver;
import com.darkcollective.relix.analysis.SchemaAnnotations;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.optimizer.internal.trace.Trace;

/** What every rule can use, during one phase of one optimization. */
public record RuleScope(SymbolTable symbols, SchemaAnnotations schemas, Planner target, Trace trace, Budget budget) {
    public PropertyDeriver properties() {
        return schemas.properties();
    }

    public ColumnFactory columns() {
        return schemas.columns();
    }
}
