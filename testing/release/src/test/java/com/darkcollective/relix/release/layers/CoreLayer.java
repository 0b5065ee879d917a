package com.darkcollective.relix.release.layers;

import com.tngtech.archunit.core.domain.JavaClass;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * The layers of the three core modules, from the bottom up. Each lists its packages or classes, and the layers that it
 * stands on. A constant can name only those before it, so the layers have no cycle.
 */
enum CoreLayer {
    SOURCE("ast.source"),

    /**
     * The one layer of several packages, which need each other: a sealed class names its subclasses, a scan holds its
     * table while a view holds a tree, and the nodes are written with the tools that walk them.
     */
    TREE("ast ast.operand ast.predicate ast.relation ast.script ast.internal", SOURCE),
    BUILDERS("ast.build", TREE),
    LITERALS("ast.internal.literal", TREE),
    SYNTAX("ast.notation.syntax", TREE),
    PARSER("ast.notation.parse", SYNTAX, LITERALS),
    PRINTER("ast.notation.print", SYNTAX, LITERALS),
    NOTATION("ast.notation", PARSER, PRINTER),

    COLUMNS("analysis.columns", TREE),
    VALUES("analysis.value", TREE),
    BINDING_TERMS("analysis.BindingException analysis.ColumnFactory", TREE),
    COERCION("analysis.coercion", BINDING_TERMS, LITERALS),
    FUNCTIONS("analysis.function", COERCION),
    ROUTINES("analysis.routine", COERCION),
    CATALOGS("analysis.catalog", ROUTINES),
    BUILT_IN_FUNCTIONS("analysis.function.builtin", FUNCTIONS, VALUES),
    LIBRARY("analysis.function.FunctionLibrary", BUILT_IN_FUNCTIONS),
    TYPING("analysis.typing", LIBRARY, COLUMNS),
    SYMBOLS(
            "analysis.Planner analysis.SymbolTable analysis.Namespace analysis.Statistics analysis.Catalog analysis.binding.RowFilter",
            CATALOGS,
            LIBRARY),
    BINDING("analysis.binding", SYMBOLS, TYPING, COLUMNS),
    PREDICATE_ANALYSES("analysis.JoinSides analysis.NullRejection", TREE),
    PROPERTIES("analysis.property", PREDICATE_ANALYSES, BUILT_IN_FUNCTIONS, COLUMNS),
    ESTIMATES("analysis.estimate", PROPERTIES),
    ANALYSIS("analysis", BINDING, PROPERTIES, ESTIMATES),

    /** The rules are tested against it, so no layer of the optimizer stands on it. */
    EVALUATOR("analysis.reference", ANALYSIS),
    DATABASES("analysis.check.database", EVALUATOR),
    CHECKER("analysis.check", DATABASES),

    RULE_TERMS(
            "optimizer.OptimizationCode optimizer.Phase optimizer.Rule optimizer.RuleContext optimizer.RuleException",
            ANALYSIS),
    TRACE("optimizer.internal.trace", RULE_TERMS, SYNTAX),
    TRAVERSAL("optimizer.internal.traversal", ANALYSIS),
    DRIVER("optimizer.internal.driver", TRACE, TRAVERSAL),
    PRECONDITIONS("optimizer.internal.precondition", TRACE),
    SIMPLIFY("optimizer.internal.simplify", TRACE, PRECONDITIONS),
    DECORRELATE("optimizer.internal.decorrelate", DRIVER, PRECONDITIONS),
    EQUALITY("optimizer.internal.equality", TRACE, TRAVERSAL, PRECONDITIONS),
    PUSHDOWN("optimizer.internal.pushdown", DRIVER, PRECONDITIONS),
    REORDER("optimizer.internal.reorder", DRIVER, PRECONDITIONS),
    SHARED("optimizer.internal.shared", DRIVER, PRECONDITIONS),
    MATERIALIZE("optimizer.internal.materialize", DRIVER, PRECONDITIONS),
    PRUNE("optimizer.internal.prune", TRACE),
    LIMIT("optimizer.internal.limit", DRIVER, PRECONDITIONS),
    CLEANUP("optimizer.internal.cleanup", DRIVER, PRECONDITIONS),
    ELIMINATE("optimizer.internal.eliminate", DRIVER, PRECONDITIONS),
    AGGREGATE("optimizer.internal.aggregate", DRIVER, PRECONDITIONS),
    CUSTOM("optimizer.internal.custom", RULE_TERMS),
    PASSES(
            "optimizer.internal",
            SIMPLIFY,
            DECORRELATE,
            EQUALITY,
            PUSHDOWN,
            REORDER,
            SHARED,
            MATERIALIZE,
            PRUNE,
            LIMIT,
            CLEANUP,
            ELIMINATE,
            AGGREGATE,
            CUSTOM),
    OPTIMIZER("optimizer", PASSES);

    static final String ROOT = "com.darkcollective.relix.";

    @SuppressWarnings("ImmutableEnumChecker") // Made by List.of.
    private final List<String> members;

    @SuppressWarnings("ImmutableEnumChecker") // Made by List.of.
    private final List<CoreLayer> beneath;

    CoreLayer(String members, CoreLayer... beneath) {
        this.members = List.of(members.split(" ", -1));
        this.beneath = List.of(beneath);
    }

    /** The layer that lists a class, or else its package. */
    static Optional<CoreLayer> of(JavaClass type) {
        return listing(nameOf(type)).or(() -> listing(packageOf(type)));
    }

    /** The name of a class without the root. A nested class goes by the name of the outermost. */
    static String nameOf(JavaClass type) {
        String name = type.getBaseComponentType().getName().replace(ROOT, "");
        return name.contains("$") ? name.substring(0, name.indexOf('$')) : name;
    }

    static String packageOf(JavaClass type) {
        return type.getPackageName().replace(ROOT, "");
    }

    private static Optional<CoreLayer> listing(String member) {
        return Arrays.stream(values())
                .filter(layer -> layer.members.contains(member))
                .findFirst();
    }

    List<String> members() {
        return members;
    }

    /** Whether the other is this layer, or one that it stands on at any distance. */
    boolean mayUse(CoreLayer other) {
        return other == this || beneath.stream().anyMatch(layer -> layer.mayUse(other));
    }
}
