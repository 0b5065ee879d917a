package com.darkcollective.relix.ast.notation.parse;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.notation.syntax.Words;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.CaseOperand;
import com.darkcollective.relix.ast.operand.CastOperand;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.ParameterOperand;
import com.darkcollective.relix.ast.operand.ScalarSubquery;
import com.darkcollective.relix.ast.predicate.ExistsPredicate;
import com.darkcollective.relix.ast.source.SourceLocation;
import java.util.ArrayList;
import java.util.List;

/** Reads what an expression's operators stand between: constants, columns, calls, CASE, CAST and subqueries. */
final class TermParser {
    private final Tokens tokens;
    private final ExpressionParser expressions;
    private final RelationParser relations;
    private final CallParser calls;

    TermParser(Tokens tokens, ExpressionParser expressions, RelationParser relations) {
        this.tokens = tokens;
        this.expressions = expressions;
        this.relations = relations;
        this.calls = new CallParser(tokens, expressions);
    }

    Operand term() {
        SourceLocation at = tokens.location();
        LiteralOperand literal = Literals.literal(tokens);
        if (literal != null) {
            return literal;
        }
        if (tokens.at("(") && !tokens.peek(1).is(")")) {
            List<Operand> row = tokens.enclosed("(", expressions::expression, ")");
            return row.size() == 1 ? row.get(0) : expressions.afterRow(row);
        }
        if (tokens.accept("$")) {
            return tokens.peek().isName()
                    ? ParameterOperand.named(tokens.name("a name").text(), at)
                    : new ParameterOperand(tokens.ordinal(), Type.NULL, at);
        }
        if (tokens.accept("CASE")) {
            return branches(at);
        }
        if (tokens.at("EXISTS", "{") || tokens.at("SCALAR", "{")) {
            return tokens.next().is("EXISTS")
                    ? new ExistsPredicate(relations.braced(), at)
                    : new ScalarSubquery(relations.braced(), Type.UNRESOLVED, at);
        }
        return tokens.at("NATIVE", "(") && tokens.peek(2).isName() && NativeCallParser.isSyntax(tokens.peek(3))
                ? NativeCallParser.call(tokens, calls, at)
                : named(at);
    }

    private Operand named(SourceLocation at) {
        Token first = tokens.peek();
        if (!first.isName() || Words.isReserved(first.key())) {
            throw tokens.expected("an expression");
        }
        Column column = tokens.column();
        if (column.qualifier() == null && tokens.atArguments()) {
            return first.is("CAST") ? cast(at) : calls.call(column.name(), at);
        }
        return new AttributeOperand(column, tokens.accept("#") ? tokens.ordinal() : 0, at);
    }

    private Operand cast(SourceLocation at) {
        tokens.expect("(");
        Operand value = expressions.expression();
        tokens.expect("AS");
        Type target = Literals.type(tokens);
        CastOperand.Origin origin =
                tokens.accept("IMPLICIT") ? CastOperand.Origin.IMPLICIT : CastOperand.Origin.EXPLICIT;
        tokens.expect(")");
        return new CastOperand(value, target, origin, at);
    }

    private Operand branches(SourceLocation at) {
        List<Operand> parts = new ArrayList<>();
        tokens.expect("WHEN");
        do {
            parts.add(expressions.expression());
            tokens.expect("THEN");
            parts.add(expressions.expression());
        } while (tokens.accept("WHEN"));
        parts.add(tokens.accept("ELSE") ? expressions.expression() : LiteralOperand.of(null, at));
        tokens.expect("END");
        return new CaseOperand(parts, Type.UNRESOLVED, at);
    }
}
