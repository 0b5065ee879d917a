package com.darkcollective.relix.analysis.check.database;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.catalog.SystemCatalogs;
import com.darkcollective.relix.analysis.coercion.CommonTypes;
import com.darkcollective.relix.analysis.columns.FreeColumns;
import com.darkcollective.relix.analysis.reference.EvaluationException;
import com.darkcollective.relix.analysis.reference.ReferenceEvaluator;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.Kind;
import com.darkcollective.relix.ast.KindSet;
import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.Operand;
import com.darkcollective.relix.ast.Predicate;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.Subquery;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.internal.DeepStack;
import com.darkcollective.relix.ast.internal.Parts;
import com.darkcollective.relix.ast.operand.AttributeOperand;
import com.darkcollective.relix.ast.operand.FunctionCall;
import com.darkcollective.relix.ast.operand.FunctionProperty;
import com.darkcollective.relix.ast.operand.LiteralOperand;
import com.darkcollective.relix.ast.operand.ParameterOperand;
import com.darkcollective.relix.ast.operand.WindowCall;
import com.darkcollective.relix.ast.predicate.ComparisonOperator;
import com.darkcollective.relix.ast.predicate.ComparisonPredicate;
import com.darkcollective.relix.ast.predicate.LikePredicate;
import com.darkcollective.relix.ast.relation.ComputingNode;
import com.darkcollective.relix.ast.relation.JoinNode;
import com.darkcollective.relix.ast.relation.LimitNode;
import com.darkcollective.relix.ast.relation.ProjectionNode;
import com.darkcollective.relix.ast.relation.RecursionNode;
import com.darkcollective.relix.ast.relation.RelationFunctionCall;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.SelectionNode;
import com.darkcollective.relix.ast.relation.ValuesNode;
import com.darkcollective.relix.ast.relation.WithNode;
import com.darkcollective.relix.ast.relation.WithReferenceNode;
import com.darkcollective.relix.ast.script.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What bound queries say about the values worth trying: which columns meet, and which constants they are tested against. */
final class Clues {
    /** Bounds on what is kept of a huge query. */
    private static final int MOST_SLOTS = 8, MOST_CONSTANTS = 200, LARGEST_COUNT = 100;

    private static final KindSet NOT_CONSTANT = KindSet.of(
            Kind.PARAMETER, Kind.SCALAR_SUBQUERY, Kind.EXISTS, Kind.QUANTIFIED, Kind.AGGREGATE_CALL, Kind.WINDOW_CALL);

    /** Columns that are equated with one another, and so should draw on the same values. */
    static final class Family {
        final List<Slot> members = new ArrayList<>();
        final Set<Object> constants = new LinkedHashSet<>();
        private String lastPattern = "";

        /** One text may have to match two patterns, in either order. */
        void addPattern(String text) {
            constants.addAll(List.of(lastPattern + text, text + lastPattern));
            lastPattern = text;
        }
    }

    private final Set<Table> tables = new LinkedHashSet<>();
    final Map<Integer, Slot> parameters = new TreeMap<>();
    final Map<String, Slot> filterParameters = new TreeMap<>();
    final Set<Object> constants = new LinkedHashSet<>();

    /** The numbers of rows that a limit, or a test of an aggregate, may turn on. */
    final Set<Integer> counts = new TreeSet<>();

    /** For each column, the filters that test it against constants alone. */
    final Map<Slot, List<Operand>> filters = new HashMap<>();

    final Integrity integrity;

    int scans;
    boolean countsTooFar;
    boolean readsTheClock;

    private final SymbolTable symbols;
    private final Set<RelationName> refreshing = new HashSet<>();
    private final Map<Slot, Family> families = new HashMap<>();
    private final Map<Column, Set<Slot>> flows = new HashMap<>();
    private final Map<String, RelNode> definitions = new HashMap<>();

    Clues(SymbolTable symbols, List<RelNode> plans) {
        this.symbols = symbols;
        plans.forEach(plan -> DeepStack.over(plan, () -> visit(plan)));
        if (plans.isEmpty()) {
            symbols.declarations().stream()
                    .filter(Table.class::isInstance)
                    .map(Table.class::cast)
                    .filter(table -> Refresh.queryOf(table, symbols) == null)
                    .forEach(tables::add);
        }
        integrity = new Integrity(symbols, tables);
        readConstraints();
    }

    /** A foreign key joins its columns, and a CHECK tests them against constants, as a query would. */
    private void readConstraints() {
        for (List<Link> links : integrity.links) {
            for (Link link : links) {
                for (int i = 0; i < link.columns().size(); i++) {
                    relate(new LinkedHashSet<>(
                            List.of(link.columns().get(i), link.referenced().get(i))));
                }
            }
        }
        for (RowConstraints constraints : integrity.constraints) {
            for (RowFunction expression : constraints.expressions) {
                if (expression.bound() instanceof ProjectionNode value && value.input() instanceof RelationNode scan) {
                    flowFrom(scan);
                    DeepStack.over(value, () -> {
                        read(value.expressions().get(0), false);
                        return value;
                    });
                }
            }
        }
    }

    private void flowFrom(RelationNode scan) {
        scan.declaredColumns()
                .forEach(column ->
                        flowsInto(column).add(Slot.of(scan.table(), scan.table().positionOf(column.name()))));
    }

    Family familyOf(Slot slot) {
        return families.computeIfAbsent(slot, first -> {
            Family family = new Family();
            family.members.add(first);
            return family;
        });
    }

    private RelNode visit(RelNode node) {
        if (node instanceof WithNode with) {
            definitions.put(with.name().folded(), with.definition());
        } else if (node instanceof RecursionNode recursion) {
            definitions.put(recursion.name().folded(), recursion.seed());
        } else if (node instanceof RelationFunctionCall call) {
            flow(call.parameters(), call.expressions());
        }
        Parts.all(node).forEach(this::visit);
        node.expressions()
                .forEach(expression -> read(expression, node instanceof SelectionNode || node instanceof JoinNode));
        RelNode stored = node instanceof RelationNode scan ? Refresh.queryOf(scan.table(), symbols) : null;
        if (stored != null
                && node instanceof RelationNode scan
                && refreshing.add(scan.table().name())) {
            List<Column> heading = visit(stored).heading();
            refreshing.remove(scan.table().name());
            scan.declaredColumns().stream()
                    .filter(column -> scan.table().positionOf(column.name()) >= 0)
                    .forEach(column -> merge(
                            List.of(column), List.of(heading.get(scan.table().positionOf(column.name())))));
        } else if (node instanceof RelationNode scan) {
            scans++;
            tables.add(scan.table());
            SystemCatalogs.refuseOutsidePostgreSql(scan);
            flowFrom(scan);
        } else if (node instanceof ComputingNode) {
            flow(node.declaredColumns(), node.expressions());
        } else if (node instanceof LimitNode limit) {
            long rows = limit.constantOffset().orElse(0) + limit.constantCount().orElse(0);
            countsTooFar |= rows > LARGEST_COUNT;
            count(rows);
        } else if (!node.declaredColumns().isEmpty() && node.kind() != Kind.OUTER_UNION) {
            RelNode definition = node instanceof WithReferenceNode reference
                    ? definitions.get(reference.name().folded())
                    : null;
            (definition == null ? Parts.inputs(node) : List.of(definition))
                    .forEach(input -> merge(node.declaredColumns(), input.heading()));
        }
        return node;
    }

    private Set<Slot> flowsInto(Column column) {
        return flows.computeIfAbsent(column, key -> new LinkedHashSet<>());
    }

    private void flow(List<Column> columns, List<Operand> values) {
        for (int i = 0; i < columns.size(); i++) {
            flows.put(columns.get(i), slots(values.get(i), new LinkedHashSet<>()));
        }
    }

    /** The branches of a set operation meet, as the sides of an equality do. */
    private void merge(List<Column> columns, List<Column> heading) {
        for (int i = 0; i < Math.min(columns.size(), heading.size()); i++) {
            Set<Slot> slots = flowsInto(columns.get(i));
            flowsInto(heading.get(i)).stream()
                    .takeWhile(any -> slots.size() < MOST_SLOTS)
                    .forEach(slots::add);
            relate(slots);
        }
    }

    private Set<Slot> slots(Operand value, Set<Slot> found) {
        if (value instanceof ParameterOperand parameter) {
            found.add(Slot.of(parameter));
        }
        List<Column> columns = value instanceof AttributeOperand attribute
                ? List.of(attribute.column())
                : value instanceof Subquery subquery && value.kind() != Kind.EXISTS
                        ? subquery.relation().heading()
                        : List.of();
        columns.forEach(column -> flowsInto(column).stream()
                .takeWhile(any -> found.size() < MOST_SLOTS)
                .forEach(found::add));
        value.operands().forEach(part -> slots(part, found));
        return found;
    }

    /** Reads an expression. It is {@code filtering} if rows tend to be kept when it is true. */
    private void read(Operand expression, boolean filtering) {
        if (expression instanceof ParameterOperand parameter && parameter.name() != null) {
            filterParameters.merge(
                    parameter.name(),
                    Slot.of(parameter),
                    (first, next) -> first.type().equals(Type.NULL) ? next : first);
        } else if (expression instanceof ParameterOperand parameter) {
            parameters.put(parameter.number(), Slot.of(parameter));
        } else if (expression instanceof LiteralOperand literal
                && literal.value() != null
                && constants.size() < MOST_CONSTANTS) {
            constants.addAll(Neighbours.of(literal.value()));
        }
        readsTheClock |= expression instanceof FunctionCall call && call.has(FunctionProperty.READS_THE_CLOCK);
        if (expression instanceof WindowCall window) {
            Stream.concat(
                            Stream.of(
                                    window.frame().startOffset(), window.frame().endOffset()),
                            window.function().arguments().stream())
                    .forEach(offset -> count(
                            offset instanceof LiteralOperand literal && literal.value() instanceof Long rows
                                    ? rows + 1
                                    : 0));
        }
        boolean connective = expression.kind() == Kind.AND
                || expression.kind() == Kind.OR
                || expression.kind() == Kind.VALUE_PREDICATE;
        if (!connective
                && expression.type().equals(Type.BOOLEAN)
                && expression.operands().stream().noneMatch(part -> part instanceof Predicate)) {
            test(expression, filtering);
        }
        expression.operands().forEach(part -> read(part, filtering && connective));
    }

    private void test(Operand test, boolean filtering) {
        Set<Slot> slots = slots(test, new LinkedHashSet<>());
        List<Object> written = new ArrayList<>();
        constantsIn(test, written);
        List<Object> near = Neighbours.inTest(test, written);
        // Columns that must differ should not share their favourite values.
        if (!(test instanceof ComparisonPredicate comparison)
                || comparison.operator() == ComparisonOperator.EQUAL
                || !comparison.operator().isStrict()) {
            relate(slots);
        }
        slots.forEach(slot -> familyOf(slot).constants.addAll(near));
        if (test instanceof LikePredicate && slots.size() == 1 && written.size() == 1) {
            familyOf(slots.iterator().next())
                    .addPattern(written.get(0).toString().replace("%", ""));
        }
        Set<Column> read = FreeColumns.of(test);
        if (slots.size() == 1 && read.size() == 1 && filtering && test.isPure() && !test.containsAny(NOT_CONSTANT)) {
            Slot slot = slots.iterator().next();
            if (read.iterator().next().type().equals(slot.type())) {
                filters.computeIfAbsent(slot, key -> new ArrayList<>()).add(test);
            }
        }
        if (read.stream().anyMatch(column -> column.type().isNumeric() && column.qualifier() == null)
                || test.contains(Kind.AGGREGATE_CALL)) {
            written.stream().filter(Long.class::isInstance).forEach(number -> count((Long) number));
        }
    }

    /** The values of the largest parts that read no row, such as a date plus an interval. */
    private void constantsIn(Operand expression, List<Object> found) {
        if (expression.contains(Kind.ATTRIBUTE) || expression.containsAny(NOT_CONSTANT) || expression.isVolatile()) {
            expression.operands().stream()
                    .takeWhile(any -> found.size() < MOST_CONSTANTS)
                    .forEach(part -> constantsIn(part, found));
        } else {
            Optional.ofNullable(valueOf(expression)).ifPresent(found::add);
        }
    }

    /** The value of an expression that reads no row, or null if it fails. */
    @Nullable
    Object valueOf(Operand constant) {
        if (constant instanceof LiteralOperand literal) {
            return literal.value();
        }
        try {
            RelNode row = new ValuesNode(
                    List.of(new Column(0, null, Name.of("value"), constant.type())),
                    1,
                    List.of(constant),
                    constant.location());
            return ReferenceEvaluator.over(symbols)
                    .withTime(RandomDatabases.NOW)
                    .evaluate(row)
                    .rows()
                    .get(0)
                    .get(0);
        } catch (EvaluationException fails) {
            return null;
        }
    }

    private void count(long rows) {
        if (rows > 2 && rows <= LARGEST_COUNT) {
            counts.add((int) rows);
        }
    }

    private void relate(Set<Slot> slots) {
        for (Slot slot : slots) {
            Slot first = slots.iterator().next();
            Family one = familyOf(first);
            Family other = familyOf(slot);
            if (one != other && CommonTypes.of(first.type(), slot.type()) != null) {
                Family larger = one.members.size() < other.members.size() ? other : one;
                Family smaller = larger == one ? other : one;
                larger.members.addAll(smaller.members);
                larger.constants.addAll(smaller.constants);
                smaller.members.forEach(member -> families.put(member, larger));
            }
        }
    }
}
