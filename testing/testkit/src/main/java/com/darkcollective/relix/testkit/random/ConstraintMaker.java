package com.darkcollective.relix.testkit.random;

import static com.darkcollective.relix.ast.source.SourceLocation.NONE;
import static com.darkcollective.relix.testkit.random.Build.compare;
import static com.darkcollective.relix.testkit.random.Build.constant;

import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.InPredicate;
import com.darkcollective.relix.ast.predicate.NotPredicate;
import com.darkcollective.relix.ast.predicate.NullPredicate;
import com.darkcollective.relix.ast.script.Check;
import com.darkcollective.relix.ast.script.ForeignKey;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Gives tables foreign keys and CHECKs, of which a few cannot be trusted. A row of ones keeps them all. */
record ConstraintMaker(Dice dice) {
    /** Most keys refer to an earlier table, which makes a snowflake. The rest make cycles. */
    Table constrained(Table table, List<Table> all) {
        int position = all.indexOf(table);
        List<ForeignKey> keys = new ArrayList<>();
        for (int i = 0; i < all.size(); i++) {
            Table parent = all.get(i);
            if (!parent.uniqueKeys().isEmpty() && dice.chance(i == position - 1 ? 75 : i < position ? 35 : 6)) {
                reference(table, parent).ifPresent(keys::add);
            }
        }
        return table.withForeignKeys(keys).withChecks(dice.repeat(0, dice.oneOf(0, 1, 2), () -> check(table)));
    }

    private Optional<ForeignKey> reference(Table child, Table parent) {
        List<Name> referenced = Lists.map(
                dice.pick(parent.uniqueKeys()), i -> parent.columns().get(i).name());
        List<Name> columns = new ArrayList<>();
        for (Name partner : referenced) {
            List<Name> fits = names(child, Domain.of(partner));
            fits.removeAll(columns);
            if (fits.isEmpty()) {
                return Optional.empty();
            }
            columns.add(fits.get(dice.chance(60) ? fits.size() - 1 : dice.between(0, fits.size() - 1)));
        }
        ForeignKey key = ForeignKey.of(columns, parent.name(), referenced);
        return Optional.of(
                dice.chance(88)
                        ? key
                        : dice.oneOf(key.withValidated(false), key.withDeferrable(true), key.withEnforced(false)));
    }

    private Check check(Table table) {
        List<Operand> columns = Lists.map(
                dice.some(names(table, Domain.INTEGER), 2, 2),
                name -> new AttributeOperand(Column.named(null, name), NONE));
        Operand column = columns.get(0);
        return Check.of(dice.oneOf(
                        compare(column, ComparisonOperator.GREATER, constant(0)),
                        compare(column, ComparisonOperator.LESS, constant(3)),
                        compare(column, ComparisonOperator.NOT_EQUAL, constant(2)),
                        new InPredicate(column, List.of(constant(0), constant(1), constant(3)), false, NONE),
                        new NullPredicate(column, true, NONE),
                        new NotPredicate(compare(column, ComparisonOperator.GREATER, columns.get(1)), NONE)))
                .withTrusted(dice.chance(88));
    }

    private static List<Name> names(Table table, Domain domain) {
        List<Name> names = Lists.map(table.columns(), TableColumn::name);
        return names.stream().filter(name -> Domain.of(name) == domain).collect(Collectors.toList());
    }
}
