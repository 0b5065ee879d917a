package com.darkcollective.relix.analysis;

import com.darkcollective.relix.analysis.binding.RelationBinder;
import com.darkcollective.relix.analysis.columns.Substitution;
import com.darkcollective.relix.ast.AstNode;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Trees;
import com.darkcollective.relix.ast.internal.Binding;
import com.darkcollective.relix.ast.internal.DeepStack;
import com.darkcollective.relix.ast.internal.Limits;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.FunctionProperty;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.relation.RelationFunctionCall;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.script.Check;
import com.darkcollective.relix.ast.script.Declaration;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableFunction;
import com.darkcollective.relix.ast.script.View;
import com.darkcollective.relix.ast.source.RelixException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Resolves the names of a query to identities, and checks its types. */
public final class Binder {
    private Binder() {}

    /**
     * Binds a query. It may be bound already, wholly or in part: resolved columns are then found by identity, and
     * given new ones.
     *
     * @throws RelixException if a name is unknown or ambiguous, types do not fit, or a limit is passed
     */
    public static BoundPlan bind(RelNode query, SymbolTable symbols) {
        return DeepStack.restartable(() -> {
            ColumnFactory factory = new ColumnFactory();
            RelNode plan = new RelationBinder(
                            symbols,
                            symbols.rowFilters(),
                            symbols.keepsViews() ? new KeptViews(symbols) : null,
                            factory)
                    .bind(query);
            new Binding(symbols, factory.count(), Binding.originalOf(query)).attachTo(plan);
            return new BoundPlan(plan, new SchemaAnnotations(plan, factory));
        });
    }

    /**
     * Binds a query, unless it is the very plan that the binder or the SQL reader gave for these very symbols. Any
     * other plan or symbol table, however alike, is bound again, so no row filter or new declaration is missed.
     *
     * @throws RelixException as {@link #bind} does
     */
    public static BoundPlan bindOnce(RelNode query, SymbolTable symbols) {
        Binding binding = Binding.of(query);
        if (binding == null || binding.symbols() != symbols) {
            return bind(query, symbols);
        }
        Limits.checkDepth(query.depth(), query.location());
        return BoundPlan.of(query);
    }

    /** Binds the body of a view or a table function, so that a fault in it shows even if no query uses it. */
    public static void check(Declaration declaration, SymbolTable symbols) {
        if (declaration instanceof View) {
            bind(new RelationNode(declaration.name(), null, declaration.location()), symbols);
        } else if (declaration instanceof TableFunction function) {
            List<Operand> nulls = Lists.map(function.parameters(), parameter -> LiteralOperand.of(null));
            bind(new RelationFunctionCall(function.name().name(), null, nulls, function.location()), symbols);
        }
    }

    /**
     * The trusted CHECK constraints of a bound scan's table, over the scan's own columns. None is false of any row, but
     * each may be NULL. One is left out if it reads a column that the scan lacks, or can change its value in time.
     */
    public static List<Predicate> checksOf(RelationNode scan) {
        List<Predicate> conditions = new ArrayList<>();
        for (Check check : scan.table().checks()) {
            SelectionNode test = check.isTrusted() ? overRow(scan.table(), check.condition()) : null;
            if (test != null && !test.isVolatile() && !Lists.any(Trees.nodes(test), Binder::readsTheClock)) {
                Map<Column, Operand> own = new HashMap<>();
                for (Column column : scan.declaredColumns()) {
                    int position = scan.table().positionOf(column.name());
                    if (position >= 0) {
                        own.put(test.heading().get(position), new AttributeOperand(column, scan.location()));
                    }
                }
                if (own.keySet().containsAll(test.predicate().freeColumns())) {
                    conditions.add(Substitution.of(own).in(test.predicate()));
                }
            }
        }
        return conditions;
    }

    private static @Nullable SelectionNode overRow(Table table, Predicate condition) {
        RelNode scan = new RelationNode(table.name(), null, table.location());
        try {
            return (SelectionNode) bind(new SelectionNode(condition, scan, table.location()), SymbolTable.of(table))
                    .plan();
        } catch (BindingException needsMoreThanTheTable) {
            return null;
        }
    }

    private static boolean readsTheClock(AstNode node) {
        return node instanceof FunctionCall call && call.has(FunctionProperty.READS_THE_CLOCK);
    }
}
