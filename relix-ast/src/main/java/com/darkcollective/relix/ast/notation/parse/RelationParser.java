package com.darkcollective.relix.ast.notation.parse;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.notation.parse.Token.Form;
import com.darkcollective.relix.ast.notation.syntax.OperatorSyntax;
import com.darkcollective.relix.ast.notation.syntax.OperatorSyntax.Level;
import com.darkcollective.relix.ast.relation.ConditionalJoinNode;
import com.darkcollective.relix.ast.relation.LateralJoinNode;
import com.darkcollective.relix.ast.relation.NameJoinNode;
import com.darkcollective.relix.ast.relation.ProductNode;
import com.darkcollective.relix.ast.relation.RelationFunctionCall;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.RowLock;
import com.darkcollective.relix.ast.relation.ScanOptions;
import com.darkcollective.relix.ast.relation.SetOperationNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads a relation: the binary operators, and the names and parentheses that they stand between. */
final class RelationParser {
    private static final Set<String> AFTER_NAME = Set.of(")", "}", ";", ".", "[", "AS");

    final ExpressionParser expressions;
    private final Tokens tokens;
    private final PrefixParser prefixes;

    RelationParser(Tokens tokens) {
        this.tokens = tokens;
        this.expressions = new ExpressionParser(tokens, this);
        this.prefixes = new PrefixParser(tokens, this, expressions);
    }

    RelNode relation() {
        return tokens.nested(() ->
                chain(Level.UNION, () -> chain(Level.INTERSECTION, () -> chain(Level.JOIN, this::primary))));
    }

    RelNode braced() {
        return between("{", "}");
    }

    /** The input of a prefix operator. Another one that is written as a glyph needs no parentheses. */
    RelNode input() {
        if (!startsInput(tokens.peek())) {
            throw tokens.expected("the operator's input, in parentheses and after a space");
        }
        return tokens.at("(") ? between("(", ")") : tokens.nested(this::primary);
    }

    static boolean startsInput(Token token) {
        OperatorSyntax operator = token.is(Form.SYMBOL) ? OperatorSyntax.spelt(token.key()) : null;
        return token.is("(") || (operator != null && operator.level() == Level.PREFIX);
    }

    private RelNode between(String open, String close) {
        tokens.expect(open);
        RelNode relation = relation();
        if (!tokens.accept(close)) {
            throw tokens.expected("an operator or '" + close + "'");
        }
        return relation;
    }

    private RelNode chain(Level level, Supplier<RelNode> operand) {
        RelNode left = operand.get();
        while (true) {
            OperatorSyntax operator = OperatorSyntax.spelt(tokens.peek().key());
            if (operator == null || operator.level() != level) {
                return left;
            }
            SourceLocation at = tokens.location();
            left = level == Level.JOIN
                    ? join(operator.kind(), left, at)
                    : SetOperationNode.of(setOperation(operator.kind()), left, operand.get(), null, at);
        }
    }

    private RelNode join(Kind kind, RelNode left, SourceLocation at) {
        boolean outer = tokens.next().is("OUTER");
        if (outer) {
            tokens.expect("LATERAL");
        }
        return switch (kind) {
            case PRODUCT -> new ProductNode(left, primary(), at);
            case LATERAL_JOIN -> new LateralJoinNode(left, primary(), outer, at);
            case NATURAL_JOIN, COMPOSITION, DIVISION -> NameJoinNode.of(kind, left, primary(), null, at);
            case THETA_JOIN, LEFT_OUTER_JOIN, RIGHT_OUTER_JOIN, FULL_OUTER_JOIN, SEMI_JOIN, ANTI_JOIN ->
                ConditionalJoinNode.of(kind, left, Predicates.of(expressions.expression()), primary(), at);
            default -> throw new IllegalArgumentException(kind + " is no join");
        };
    }

    private Kind setOperation(Kind kind) {
        tokens.next();
        Kind bag = switch (kind) {
            case UNION -> Kind.UNION_ALL;
            case INTERSECTION -> Kind.INTERSECTION_ALL;
            case DIFFERENCE -> Kind.DIFFERENCE_ALL;
            default -> kind;
        };
        return bag != kind && !atPlainName() && tokens.accept("ALL") ? bag : kind;
    }

    private RelNode primary() {
        SourceLocation at = tokens.location();
        if (tokens.at("(")) {
            return between("(", ")");
        }
        if (tokens.accept("∅")) {
            return prefixes.empty(at);
        }
        if (tokens.accept("LOCK", "ROWS")) {
            return prefixes.operator(Kind.LOCK, at);
        }
        OperatorSyntax operator = OperatorSyntax.spelt(tokens.peek().key());
        if (operator == null || operator.level() != Level.PREFIX || atPlainName()) {
            return named(at);
        }
        tokens.next();
        return prefixes.operator(operator.kind(), at);
    }

    /** Whether the next word, even if it is a keyword, must be a relation's name, as in {@code δ (Sample)}. */
    private boolean atPlainName() {
        if (!tokens.peek().is(Form.WORD)) {
            return false;
        }
        Token after = tokens.peek(1);
        OperatorSyntax operator = after.is(Form.SYMBOL) && !after.is("-") ? OperatorSyntax.spelt(after.key()) : null;
        return after.is(Form.END)
                || AFTER_NAME.contains(after.key())
                || (operator != null && operator.level() != Level.PREFIX);
    }

    private RelNode named(SourceLocation at) {
        RelationName name = tokens.relationName();
        if (name.schema() == null && tokens.atArguments()) {
            List<Operand> arguments = tokens.enclosed("(", expressions::expression, ")");
            return new RelationFunctionCall(name.name(), alias(), arguments, at);
        }
        boolean narrowed = tokens.at("[");
        List<Column> columns = narrowed
                ? tokens.enclosed("[", () -> Column.named(null, tokens.name("a column name")), "]")
                : List.of();
        return new RelationNode(name, alias(), null, columns, narrowed, at).withOptions(scanOptions());
    }

    private ScanOptions scanOptions() {
        boolean only = tokens.accept("ONLY");
        ScanOptions.TableSample sample = tokens.accept("TABLESAMPLE") ? tableSample() : null;
        RowLock lock = tokens.accept("FOR") ? new RowLock(tokens.oneOf(RowLock.Strength.values()), contention()) : null;
        return only || sample != null || lock != null ? new ScanOptions(only, sample, lock) : ScanOptions.NONE;
    }

    private ScanOptions.TableSample tableSample() {
        RelationName method = tokens.relationName();
        List<Operand> arguments = tokens.enclosed("(", expressions::expression, ")");
        Operand seed = null;
        if (tokens.accept("REPEATABLE", "(")) {
            seed = expressions.expression();
            tokens.expect(")");
        }
        return new ScanOptions.TableSample(method, arguments, seed);
    }

    private RowLock.Contention contention() {
        if (tokens.accept("NOWAIT")) {
            return RowLock.Contention.NOWAIT;
        }
        return tokens.accept("SKIP", "LOCKED") ? RowLock.Contention.SKIP_LOCKED : RowLock.Contention.WAIT;
    }

    private @Nullable Name alias() {
        return tokens.accept("AS") ? tokens.name("an alias") : null;
    }
}
