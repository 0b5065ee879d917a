package com.darkcollective.relix.sql.translate.query;

import com.darkcollective.relix.analysis.BindingException;
import com.darkcollective.relix.analysis.coercion.Coercions;
import com.darkcollective.relix.analysis.columns.Substitution;
import com.darkcollective.relix.analysis.function.builtin.Aggregates;
import com.darkcollective.relix.analysis.routine.NativeType;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Subquery;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.DeepStack;
import com.darkcollective.relix.ast.internal.Groupings;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AggregateCall;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.WindowCall;
import com.darkcollective.relix.ast.relation.AggregationNode;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.sql.semantics.Convention;
import com.darkcollective.relix.sql.syntax.GroupBy;
import com.darkcollective.relix.sql.translate.scalar.NativeCalls;
import com.darkcollective.relix.sql.translate.scope.ImplicitColumns;
import com.darkcollective.relix.sql.translate.scope.Translation;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Builds the γ of a grouped query. An expression is <em>lifted</em> above it by putting a column of γ in the place of
 * each key and aggregate. γ lists its columns in the order of their first use, so that it often needs no π.
 */
final class GroupTranslator {
    private final Translation translation;
    private final ExprTranslator expressions;
    private final List<RelationNode> scans;
    private final Set<Operand> keys;

    /** Empty for a plain GROUP BY. */
    private final List<Set<Operand>> sets;

    /** Subtrees of one size never overlap, so looking up only those of a key's size keeps lifting linear. */
    private final BitSet keySizes = new BitSet();

    private final Map<Operand, Column> computed = new LinkedHashMap<>();

    /** The keys of grouping sets that are read within a larger expression, and where. */
    private final Map<Operand, SourceLocation> computedWith = new HashMap<>();

    GroupTranslator(
            Translation translation,
            ExprTranslator expressions,
            List<Operand> writtenKeys,
            GroupBy groupBy,
            List<RelationNode> scans) {
        this.translation = translation;
        this.expressions = expressions;
        this.scans = scans;
        List<Operand> keys = Lists.map(writtenKeys, Coercions::withoutRelabeling);
        this.keys = new LinkedHashSet<>(keys);
        Stream<Set<Operand>> written =
                groupBy.sets().stream().map(set -> new LinkedHashSet<>(Lists.map(set, keys::get)));
        this.sets = groupBy.sets().size() < 2
                ? List.of()
                : (groupBy.distinctSets() ? written.distinct() : written).toList();
        keys.forEach(key -> keySizes.set(key.size()));
    }

    boolean isKey(Operand operand) {
        return operand.kind() != Kind.VALUE_PREDICATE && keySizes.get(operand.size()) && keys.contains(operand);
    }

    /** An output that is a whole key or aggregate gives its name to the column of γ. */
    Output lift(Output output) {
        Operand value = output.value();
        return new Output(
                (value.kind() == Kind.AGGREGATE_CALL || isKey(value)) ? reference(value, output.name()) : lift(value),
                output.name());
    }

    Operand lift(Operand operand) {
        return isKey(operand) && operand instanceof AttributeOperand
                ? reference(operand, null)
                : DeepStack.over(operand, () -> replace(operand));
    }

    /** The γ that computes all that has been lifted. */
    RelNode over(RelNode input, SourceLocation location) {
        if (!computedWith.isEmpty() && translation.semantics.has(Convention.CONFUSES_ALIKE_KEYS)) {
            AlikeKeys.refuse(keys, computedWith, input, translation.withs);
        }
        keys.forEach(key -> column(key, null));
        List<Operand> items = List.copyOf(computed.keySet());
        return new AggregationNode(
                Lists.rewrite(
                        items,
                        item -> item instanceof AggregateCall call && call.is(Aggregates.GROUPING)
                                ? Groupings.byPosition(call, items)
                                : item),
                List.copyOf(computed.values()),
                Lists.map(sets, set -> set.stream().map(items::indexOf).toList()),
                input,
                location);
    }

    private Operand replace(Operand operand) {
        // Within a larger expression a constant is itself, even if it is also a key that some set omits.
        if (operand.kind() == Kind.AGGREGATE_CALL || (operand.kind() != Kind.LITERAL && isKey(operand))) {
            if (!sets.isEmpty() && operand instanceof AttributeOperand) {
                computedWith.putIfAbsent(operand, operand.location());
            }
            return reference(operand, null);
        }
        if (operand instanceof AttributeOperand attribute) {
            return ungrouped(attribute);
        }
        if (operand instanceof WindowCall window) {
            return window.mapOperands(
                    part -> part == window.function() ? part.mapOperands(this::replace) : replace(part));
        }
        Operand lifted = operand.mapOperands(this::replace);
        if (!(lifted instanceof Subquery subquery)) {
            return lifted;
        }
        Set<Column> read = subquery.relation().freeColumns();
        Substitution keysOnly = reference -> read.contains(reference.column()) ? replace(reference) : reference;
        return subquery.withRelation(keysOnly.in(subquery.relation()));
    }

    /** An outer column is the same for the whole group, and so is one of a table whose key is grouped by. */
    private Operand ungrouped(AttributeOperand attribute) {
        Column column = attribute.column();
        Operand aggregate = expressions.scope.aggregates.find(column);
        if (aggregate != null) {
            return reference(aggregate, null);
        }
        if (!expressions.isLocal(column)) {
            return attribute;
        }
        Operand merged = expressions.scope.valueOf(column);
        if (merged != null) {
            return replace(merged);
        }
        if (!sets.isEmpty() || scans.stream().noneMatch(scan -> isOf(scan, column) && isGroupedByKey(scan))) {
            throw new BindingException(column + " must be in GROUP BY, or inside an aggregate", attribute.location());
        }
        if (canBeAKey(column.type())) {
            return reference(attribute, null);
        }
        // One row has one text.
        return translation.cast(reference(translation.cast(attribute, Type.STRING), null), column.type());
    }

    private static boolean isOf(RelationNode scan, Column column) {
        return scan.declaredColumns().contains(column)
                || (column.name().equals(ImplicitColumns.ROW)
                        && Objects.requireNonNullElse(scan.alias(), scan.name().name())
                                .matches(column.qualifier()));
    }

    /** JSON, XML and the geometric types have no equality to group by, and a row may hold one of them. */
    private boolean canBeAKey(Type type) {
        if (!type.isOpaque() || !translation.semantics.has(Convention.NATIVE_FORMS)) {
            return true;
        }
        Type plain = translation.catalog().described(type);
        Type element = translation.catalog().elementOf(plain);
        if (element != null) {
            return canBeAKey(element);
        }
        NativeType known = translation.catalog().find(plain);
        return !plain.isRow()
                && (known == null || known.category() != 'G')
                && new NativeCalls(translation).resolveOperator("", "<", List.of(plain, plain)) != null;
    }

    private boolean isGroupedByKey(RelationNode scan) {
        return scan.table().uniqueKeys().stream()
                .anyMatch(key -> key.stream()
                        .allMatch(position ->
                                !scan.table().columns().get(position).nullable()
                                        && isKey(new AttributeOperand(
                                                scan.declaredColumns().get(position), scan.location()))));
    }

    private Operand reference(Operand value, @Nullable Name name) {
        if (value instanceof AggregateCall call && call.is(Aggregates.GROUPING)) {
            for (Operand argument : call.arguments()) {
                if (!keys.contains(argument)) {
                    throw new BindingException("GROUPING takes only keys of the GROUP BY", argument.location());
                }
            }
        }
        return new AttributeOperand(column(value, name), value.location());
    }

    private Column column(Operand value, @Nullable Name name) {
        return computed.computeIfAbsent(value, fresh -> {
            if (!(fresh instanceof AttributeOperand attribute)) {
                return translation.columns.create(null, name == null ? Output.nameFor(fresh) : name, fresh.type());
            }
            return sets.isEmpty() && expressions.isLocal(attribute.column())
                    ? attribute.column()
                    : translation.columns.copy(attribute.column());
        });
    }
}
