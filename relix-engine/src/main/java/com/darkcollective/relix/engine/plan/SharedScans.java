package com.darkcollective.relix.engine.plan;

import com.darkcollective.relix.analysis.estimate.RowEstimate;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.Predicates;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.CaseOperand;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.RenameNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.UnaryNode;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.engine.local.LocalTable;
import com.darkcollective.relix.engine.placement.ColumnUse;
import com.darkcollective.relix.engine.scan.ScanRequest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Fragments that only filter and project the same relation. One statement can fetch the rows that any of them needs, with a
 * flag for each that says whether a row is its own. So the source still decides every filter. Immutable.
 */
final class SharedScans {
    private static final SourceLocation NOWHERE = SourceLocation.NONE;
    /** A statement with more alternatives than this is slow to plan. */
    private static final int MOST_READERS = 8;

    /**
     * A fragment, taken apart.
     *
     * @param sources for each column of the fragment, that of {@code base}
     * @param flag the column for its flag
     */
    private record Reader(
            Fragment fragment,
            RelNode base,
            List<Predicate> filters,
            Map<Column, Column> sources,
            Column flag,
            RowEstimate size) {
        /** What a column is called in any reader of the same relation. */
        Object place(Column column) {
            Column source = sources.getOrDefault(column, column);
            return base instanceof RelationNode
                    ? source.name()
                    : (Object) base.heading().indexOf(source);
        }

        Set<Object> places() {
            return Set.copyOf(Lists.map(fragment.columns(), this::place));
        }
    }

    private final Map<LocalTable, Reader> readers = new HashMap<>();
    private final Map<LocalTable, List<Reader>> groups = new HashMap<>();

    SharedScans(List<Fragment> fragments, LocalEstimates sizes, LocalTables locals) {
        Map<List<Object>, List<Reader>> open = new HashMap<>();
        for (Fragment fragment : fragments) {
            if (fragment.origin() instanceof ScanRequest
                    || fragment.isNumbered()
                    || fragment.relation().isVolatile()
                    || fragment.relation().contains(Kind.LIMIT)) {
                continue;
            }
            Reader reader =
                    reader(fragment, locals.newColumn(Name.of("wanted"), Type.INTEGER), sizes.rows(fragment.table()));
            Object relation =
                    reader.base() instanceof RelationNode scan ? List.of(scan.name(), scan.options()) : reader.base();
            // Rows without duplicates can be shared only by fragments that take the same columns of them.
            List<Reader> group = open.compute(
                    List.of(fragment.database(), relation, fragment.distinct() ? reader.places() : Set.of()),
                    (key, last) -> last == null || last.size() == MOST_READERS ? new ArrayList<>() : last);
            group.add(reader);
            readers.put(fragment.table(), reader);
            groups.put(fragment.table(), group);
        }
    }

    private static Reader reader(Fragment fragment, Column flag, RowEstimate size) {
        Map<Column, Column> sources = new HashMap<>();
        List<Predicate> filters = new ArrayList<>();
        RelNode base = fragment.relation();
        while (base instanceof UnaryNode unary) {
            if (base instanceof SelectionNode selection
                    && selection.predicate().isPure()
                    && !selection.predicate().containsAny(KindSet.SUBQUERIES)) {
                filters.addAll(Predicates.conjuncts(selection.predicate()));
            } else if ((base instanceof ProjectionNode || base instanceof RenameNode)
                    && Lists.all(base.expressions(), AttributeOperand.class::isInstance)) {
                ColumnUse.copies(base, (copy, original) -> {
                    sources.replaceAll((column, source) -> source == copy ? original : source);
                    sources.put(copy, original);
                });
            } else {
                break;
            }
            base = unary.input();
        }
        return new Reader(fragment, base, filters, sources, flag, size);
    }

    /** The other fragments that one statement could fetch with this one. */
    List<Fragment> siblings(Fragment fragment) {
        return groups.getOrDefault(fragment.table(), List.of()).stream()
                .map(Reader::fragment)
                .filter(other -> other.table() != fragment.table())
                .toList();
    }

    /** The most rows that two siblings can need between them. */
    double rows(Fragment first, Fragment second) {
        Reader one = reader(first);
        Reader other = reader(second);
        Map<Object, Column> columns = new HashMap<>();
        boolean alike = restated(one.filters(), one, columns).equals(restated(other.filters(), other, columns));
        return alike ? one.size().rows() : one.size().unfiltered();
    }

    private Reader reader(Fragment fragment) {
        return Objects.requireNonNull(readers.get(fragment.table()));
    }

    /** One request for all the siblings whose keys fit in it, and one for each of the rest. */
    List<Request> requests(List<Schedule.Step> siblings, Function<Schedule.Step, KeyConditions> conditions) {
        List<List<List<Predicate>>> batches =
                Lists.map(siblings, step -> conditions.apply(step).batches());
        if (siblings.size() == 1) {
            return List.of(Request.of(siblings.get(0), batches.get(0)));
        }
        Map<Object, Column> columns = new LinkedHashMap<>();
        RelNode base = base(Lists.map(siblings, step -> reader(step.fragment())), columns);
        List<List<List<Predicate>>> keys = new ArrayList<>();
        for (int i = 0; i < siblings.size(); i++) {
            Reader reader = reader(siblings.get(i).fragment());
            keys.add(Lists.map(batches.get(i), batch -> restated(batch, reader, columns)));
        }
        if (Lists.all(keys, keys.get(0)::equals)) {
            return List.of(request(siblings, base, columns, Collections.nCopies(keys.size(), List.of()), keys.get(0)));
        }
        List<Request> requests = new ArrayList<>();
        List<Integer> together = new ArrayList<>();
        for (int i = 0; i < siblings.size(); i++) {
            if (batches.get(i).size() == 1) {
                together.add(i);
            } else {
                requests.add(Request.of(siblings.get(i), batches.get(i)));
            }
        }
        if (!together.isEmpty()) {
            List<List<Predicate>> own = Lists.map(together, i -> keys.get(i).get(0));
            requests.add(request(Lists.map(together, siblings::get), base, columns, own, List.of(List.of())));
        }
        return requests;
    }

    /** The relation with the columns of all its readers, which are noted by their places. */
    private static RelNode base(List<Reader> readers, Map<Object, Column> columns) {
        for (Reader reader : readers) {
            reader.base().heading().forEach(column -> columns.putIfAbsent(reader.place(column), column));
        }
        RelNode first = readers.get(0).base();
        return first instanceof RelationNode scan
                ? scan.with(scan.expressions(), List.copyOf(columns.values()))
                : first;
    }

    /**
     * @param own the key conditions of each sibling alone
     * @param batches those of all of them, for each statement
     */
    private Request request(
            List<Schedule.Step> siblings,
            RelNode base,
            Map<Object, Column> columns,
            List<List<Predicate>> own,
            List<List<Predicate>> batches) {
        List<Reader> all = Lists.map(siblings, step -> reader(step.fragment()));
        List<List<Predicate>> tests = IntStream.range(0, all.size())
                .mapToObj(i -> Lists.concat(restated(all.get(i).filters(), all.get(i), columns), own.get(i)))
                .toList();
        List<Predicate> common = tests.get(0).stream()
                .filter(conjunct -> Lists.all(tests, test -> test.contains(conjunct)))
                .toList();
        List<Object> places = all.stream()
                .flatMap(reader -> reader.fragment().columns().stream().map(reader::place))
                .distinct()
                .toList();
        List<Column> heading = new ArrayList<>(Lists.map(places, columns::get));
        List<Operand> items = new ArrayList<>(Lists.map(heading, column -> new AttributeOperand(column, NOWHERE)));
        List<Predicate> alternatives = new ArrayList<>();
        List<Request.Delivery> deliveries = new ArrayList<>();
        for (int i = 0; i < all.size(); i++) {
            Reader reader = all.get(i);
            List<Predicate> rest = tests.get(i).stream()
                    .filter(conjunct -> !common.contains(conjunct))
                    .toList();
            deliveries.add(new Request.Delivery(
                    reader.fragment(),
                    Lists.map(reader.fragment().columns(), column -> places.indexOf(reader.place(column))),
                    rest.isEmpty() ? Request.ALWAYS : heading.size(),
                    siblings.get(i).estimate()));
            if (!rest.isEmpty()) {
                alternatives.add(Predicates.and(rest));
                heading.add(reader.flag());
                items.add(new CaseOperand(
                        List.of(Predicates.and(rest), LiteralOperand.of(1), LiteralOperand.of(0)),
                        Type.INTEGER,
                        NOWHERE));
            }
        }
        List<Predicate> wanted =
                alternatives.size() < all.size() ? common : Lists.concat(common, List.of(Predicates.or(alternatives)));
        Fragment first = all.get(0).fragment();
        List<String> statements = Lists.map(batches, batch -> {
            RelNode rows = KeyPushdown.filtered(base, Lists.concat(wanted, batch));
            RelNode flagged = new ProjectionNode(items, heading, rows, NOWHERE);
            return new Fragment(first.database(), flagged, heading, first.distinct(), first.table()).sql(List.of());
        });
        return new Request(first.database(), statements, heading, deliveries);
    }

    /** A reader's conjuncts, over the shared columns. */
    private static List<Predicate> restated(List<Predicate> conjuncts, Reader reader, Map<Object, Column> columns) {
        return Lists.map(conjuncts, conjunct -> Predicates.of(restated(conjunct, reader, columns)));
    }

    private static Operand restated(Operand expression, Reader reader, Map<Object, Column> columns) {
        if (expression instanceof AttributeOperand attribute) {
            Column column = attribute.column();
            return new AttributeOperand(columns.computeIfAbsent(reader.place(column), place -> column), NOWHERE);
        }
        return expression.operands().isEmpty()
                ? expression
                : expression.withOperands(Lists.map(expression.operands(), part -> restated(part, reader, columns)));
    }
}
