package com.darkcollective.relix.sql.translate.query;

import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.NativeFunction;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.ParameterOperand;
import com.darkcollective.relix.ast.relation.LimitNode;
import com.darkcollective.relix.ast.relation.LimitWithTiesNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.sql.syntax.Expr;
import com.darkcollective.relix.sql.syntax.QueryExpr;
import com.darkcollective.relix.sql.translate.scope.FromScope;
import com.darkcollective.relix.sql.translate.scope.Translation;
import org.jspecify.annotations.Nullable;

/** Turns LIMIT, OFFSET and FETCH into a λ. */
final class LimitTranslator {
    private static final KindSet VARYING =
            KindSet.of(Kind.ATTRIBUTE, Kind.PARAMETER, Kind.SCALAR_SUBQUERY, Kind.EXISTS, Kind.QUANTIFIED);

    private final Translation translation;
    private final @Nullable FromScope outer;

    LimitTranslator(Translation translation, @Nullable FromScope outer) {
        this.translation = translation;
        this.outer = outer;
    }

    RelNode limited(QueryExpr.Ordered ordered, RelNode input, SourceLocation location) {
        if (ordered.offset() == null && ordered.count() == null) {
            return input;
        }
        Operand offset = rowCount(ordered.offset(), location);
        Operand count = rowCount(ordered.count(), location);
        if (isNull(offset)) {
            offset = LiteralOperand.of(0, location);
        }
        if (ordered.withTies()) {
            if (ordered.order().isEmpty()) {
                throw translation.error("WITH TIES needs an ORDER BY", ordered.at());
            }
            if (!isNull(count)) {
                return withTies(offset, count, input, location);
            }
        }
        LimitNode limit = new LimitNode(offset, count, input, location);
        return isNull(count) && limit.constantOffset().orElse(1) == 0 ? QueryTranslator.fenced(input, location) : limit;
    }

    /** It goes beneath the π that drops the sort keys. */
    private static RelNode withTies(Operand offset, Operand count, RelNode input, SourceLocation location) {
        if (input instanceof ProjectionNode selected) {
            return selected.withInput(withTies(offset, count, selected.input(), location));
        }
        return new LimitWithTiesNode(offset, count, LimitWithTiesNode.orderOf(input), input, location);
    }

    private static boolean isNull(Operand bound) {
        return bound instanceof LiteralOperand literal && literal.isNull();
    }

    private Operand rowCount(@Nullable Expr written, SourceLocation location) {
        if (written == null) {
            return LiteralOperand.of(null, location);
        }
        Operand count =
                new ExprTranslator(translation, new FromScope(translation, outer)).perRow(written, "LIMIT or OFFSET");
        if (count instanceof ParameterOperand parameter) {
            return count.type().isInteger() ? count : parameter.withType(Type.BIGINT, false, count.location());
        }
        Operand whole = translation.cast(count, Type.BIGINT);
        if (whole.isVolatile() || whole.containsAny(VARYING) || !isPortable(whole)) {
            return count.type().isInteger() ? count : whole;
        }
        Object rows = translation.constant(whole, "a LIMIT or an OFFSET").value();
        if (rows instanceof Long number && number < 0) {
            throw translation.error("a LIMIT or an OFFSET cannot be negative", written.at());
        }
        return LiteralOperand.of(rows, count.location());
    }

    /** Whether relix can compute it, and would get the same at any time and in any session. */
    private static boolean isPortable(Operand value) {
        return NativeFunction.calledBy(value) == null
                && !(value instanceof FunctionCall && value.operands().isEmpty())
                && Lists.all(value.operands(), LimitTranslator::isPortable);
    }
}
