package com.darkcollective.relix.ast.notation.parse;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.MaterializationMode;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.SortKey;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.RelOperator;
import com.darkcollective.relix.ast.notation.parse.Token.Form;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.BarrierNode;
import com.darkcollective.relix.ast.relation.ComputingNode;
import com.darkcollective.relix.ast.relation.DistinctNode;
import com.darkcollective.relix.ast.relation.DistinctOnNode;
import com.darkcollective.relix.ast.relation.FunctionScanNode;
import com.darkcollective.relix.ast.relation.LimitNode;
import com.darkcollective.relix.ast.relation.LimitWithTiesNode;
import com.darkcollective.relix.ast.relation.LockNode;
import com.darkcollective.relix.ast.relation.ProjectSetNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.RecursionNode;
import com.darkcollective.relix.ast.relation.RenameNode;
import com.darkcollective.relix.ast.relation.SampleNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.SortNode;
import com.darkcollective.relix.ast.relation.ValuesNode;
import com.darkcollective.relix.ast.relation.WindowNode;
import com.darkcollective.relix.ast.relation.WithNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.ast.source.SyntaxException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Supplier;

/** Reads what follows an operator that is written first: its settings, then its input. */
final class PrefixParser {
    private final Tokens tokens;
    private final RelationParser relations;
    private final ExpressionParser expressions;

    PrefixParser(Tokens tokens, RelationParser relations, ExpressionParser expressions) {
        this.tokens = tokens;
        this.relations = relations;
        this.expressions = expressions;
    }

    RelNode operator(Kind kind, SourceLocation at) {
        return switch (RelOperator.of(kind)) {
            case SELECTION -> new SelectionNode(Predicates.of(expressions.expression()), relations.input(), at);
            case FUNCTION_SCAN -> functionScan(at);
            case PROJECTION, PROJECT_SET, AGGREGATION, WINDOW -> computing(kind, at);
            case RENAME -> rename(at);
            case SORT -> new SortNode(items(expressions::sortKey), relations.input(), at);
            case LIMIT, LIMIT_WITH_TIES -> limit(at);
            case DISTINCT, DISTINCT_ON ->
                tokens.accept("ON")
                        ? new DistinctOnNode(items(expressions::expression), order(), relations.input(), at)
                        : new DistinctNode(relations.input(), at);
            case LOCK -> new LockNode(relations.input(), at);
            case SAMPLE -> sample(at);
            case BARRIER -> new BarrierNode(relations.input(), at);
            case WITH -> new WithNode(definedName(), relations.braced(), relations.input(), at);
            case RECURSION -> recursion(at);
            case VALUES -> values(at);
            case RELATION,
                    VIEW,
                    RELATION_FUNCTION_CALL,
                    WITH_REFERENCE,
                    PRODUCT,
                    THETA_JOIN,
                    LEFT_OUTER_JOIN,
                    RIGHT_OUTER_JOIN,
                    FULL_OUTER_JOIN,
                    SEMI_JOIN,
                    ANTI_JOIN,
                    LATERAL_JOIN,
                    NATURAL_JOIN,
                    COMPOSITION,
                    DIVISION,
                    UNION,
                    UNION_ALL,
                    INTERSECTION,
                    INTERSECTION_ALL,
                    DIFFERENCE,
                    DIFFERENCE_ALL,
                    SYMMETRIC_DIFFERENCE,
                    OUTER_UNION -> throw new IllegalArgumentException(kind + " is not written first");
        };
    }

    RelNode empty(SourceLocation at) {
        return ValuesNode.empty(heading(), at);
    }

    private <T> List<T> items(Supplier<T> item) {
        return tokens.accept("∅") || tokens.accept("{", "}") ? List.of() : tokens.separated(item);
    }

    private record Item(Operand value, Column target) {}

    private RelNode computing(Kind kind, SourceLocation at) {
        List<Item> items = items(
                () -> new Item(expressions.expression(), tokens.accept("→") ? tokens.column() : ComputingNode.UNNAMED));
        List<Operand> values = Lists.map(items, Item::value);
        List<Column> columns = Lists.map(items, Item::target);
        return switch (kind) {
            case PROJECTION -> new ProjectionNode(values, columns, relations.input(), at);
            case PROJECT_SET -> new ProjectSetNode(values, columns, relations.input(), at);
            case WINDOW -> new WindowNode(values, columns, relations.input(), at);
            case AGGREGATION -> new AggregationNode(values, columns, groupingSets(values), relations.input(), at);
            default -> throw new IllegalArgumentException(kind + " has no items");
        };
    }

    private List<List<Integer>> groupingSets(List<Operand> items) {
        if (!tokens.accept("GROUPING", "SETS")) {
            return List.of();
        }
        tokens.expect("{");
        List<List<Integer>> sets = tokens.separated(() -> tokens.enclosed("(", () -> keyPosition(items), ")"));
        tokens.expect("}");
        return sets;
    }

    private int keyPosition(List<Operand> items) {
        SourceLocation at = tokens.location();
        int number = tokens.ordinal();
        if (number > items.size() || items.get(number - 1).kind() == Kind.AGGREGATE_CALL) {
            throw new SyntaxException("this γ has no key at position " + number, at);
        }
        return number - 1;
    }

    private RelNode rename(SourceLocation at) {
        Name qualifier = tokens.peek().isName() ? tokens.name("a name") : null;
        List<Operand> renamed = new ArrayList<>();
        List<Column> columns = List.of();
        if (atRenamings()) {
            columns = tokens.enclosed("(", () -> renaming(renamed), ")");
        } else if (qualifier == null || atNames()) {
            columns = tokens.enclosed("(", this::newName, ")");
        }
        return new RenameNode(qualifier, renamed, columns, relations.input(), at);
    }

    private boolean atRenamings() {
        if (!tokens.at("(") || !tokens.peek(1).isName()) {
            return false;
        }
        Token afterColumn = tokens.peek(tokens.peek(2).is(".") ? 4 : 2);
        return afterColumn.is("→") || afterColumn.is("#");
    }

    /** In {@code ρ V (a) (R)}, only what follows tells the list of names from the input. */
    private boolean atNames() {
        return tokens.at("(", ")")
                || (tokens.at("(")
                        && tokens.peek(1).isName()
                        && (tokens.peek(2).is(",")
                                || (tokens.peek(2).is(")") && RelationParser.startsInput(tokens.peek(3)))));
    }

    private Column renaming(List<Operand> renamed) {
        SourceLocation at = tokens.location();
        renamed.add(new AttributeOperand(tokens.column(), tokens.accept("#") ? tokens.ordinal() : 0, at));
        tokens.expect("→");
        return newName();
    }

    private Column newName() {
        return Column.named(null, tokens.name("a column name"));
    }

    private RelNode limit(SourceLocation at) {
        boolean withTies = tokens.accept("WITH", "TIES");
        Operand first = expressions.expression();
        boolean skips = tokens.accept(",");
        Operand offset = skips ? first : LiteralOperand.of(0, at);
        Operand count = skips ? expressions.expression() : first;
        return withTies
                ? new LimitWithTiesNode(offset, count, order(), relations.input(), at)
                : new LimitNode(offset, count, relations.input(), at);
    }

    private List<SortKey> order() {
        return tokens.accept("ORDER", "BY") ? tokens.separated(expressions::sortKey) : List.of();
    }

    private RelNode sample(SourceLocation at) {
        SourceLocation fractionAt = tokens.location();
        double fraction = (Double) Literals.value(
                Type.DOUBLE,
                tokens.expect(Form.NUMBER, "a fraction from 0 to 1").text(),
                fractionAt);
        if (fraction > 1) {
            throw new SyntaxException("a sample takes a fraction from 0 to 1", fractionAt);
        }
        OptionalLong seed = OptionalLong.empty();
        if (tokens.accept("SEED")) {
            SourceLocation seedAt = tokens.location();
            seed = OptionalLong.of((Long) Literals.value(Type.BIGINT, Literals.signedNumber(tokens), seedAt));
        }
        return new SampleNode(fraction, seed, relations.input(), at);
    }

    private RelNode recursion(SourceLocation at) {
        Name name = definedName();
        RelNode seed = relations.braced();
        tokens.expect("THEN");
        MaterializationMode mode = tokens.accept("ALL") ? MaterializationMode.BAG : MaterializationMode.SET;
        return new RecursionNode(name, seed, relations.braced(), mode, List.of(), at);
    }

    private Name definedName() {
        Name name = tokens.name("a name");
        tokens.expect(":=");
        return name;
    }

    private RelNode values(SourceLocation at) {
        List<Column> columns = heading();
        List<List<Operand>> rows = tokens.enclosed("{", () -> row(columns.size()), "}");
        return new ValuesNode(
                columns, rows.size(), rows.stream().flatMap(List::stream).toList(), at);
    }

    private RelNode functionScan(SourceLocation at) {
        boolean ordinality = tokens.accept("ORDINALITY");
        List<Column> columns = heading();
        if (columns.isEmpty() || Lists.any(columns, column -> column.type() == Type.UNRESOLVED)) {
            throw new SyntaxException("a function scan needs columns, each with its type", at);
        }
        List<List<FunctionScanNode.Field>> fields = new ArrayList<>();
        tokens.expect("{");
        List<Operand> calls = tokens.separated(() -> {
            Operand call = expressions.expression();
            fields.add(tokens.accept("AS") ? tokens.enclosed("(", this::field, ")") : List.of());
            return call;
        });
        tokens.expect("}");
        return new FunctionScanNode(calls, fields, ordinality, columns, at);
    }

    private FunctionScanNode.Field field() {
        String name = tokens.name("a field").text();
        tokens.expect(":");
        return new FunctionScanNode.Field(
                name, tokens.name("the engine's name of a type").text());
    }

    private List<Operand> row(int width) {
        SourceLocation at = tokens.location();
        List<Operand> cells = tokens.enclosed("(", expressions::expression, ")");
        TableRows.checkWidth(cells.size(), width, at);
        return cells;
    }

    private List<Column> heading() {
        return tokens.enclosed("(", this::declaredColumn, ")");
    }

    private Column declaredColumn() {
        Column column = tokens.column();
        return tokens.accept(":") ? Column.declared(column.qualifier(), column.name(), Literals.type(tokens)) : column;
    }
}
