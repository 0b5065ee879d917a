package com.darkcollective.relix.cli.input;

import com.darkcollective.relix.analysis.Binder;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.AstNode;
import com.darkcollective.relix.ast.RelNode;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.internal.Parts;
import com.darkcollective.relix.ast.relation.RecursionNode;
import com.darkcollective.relix.ast.relation.RelationFunctionCall;
import com.darkcollective.relix.ast.relation.RelationNode;
import com.darkcollective.relix.ast.relation.ViewNode;
import com.darkcollective.relix.ast.relation.WithNode;
import com.darkcollective.relix.ast.script.Declaration;
import com.darkcollective.relix.ast.script.TableFunction;
import com.darkcollective.relix.ast.script.View;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/**
 * Checks views and table functions, whether or not a query uses them. Binding one binds all that it uses, so this
 * starts from those that nothing uses: to bind each of a stack of views in turn would be quadratic.
 */
final class Definitions {
    private final SymbolTable symbols;
    private final Set<Declaration> checked = Collections.newSetFromMap(new IdentityHashMap<>());

    private Definitions(SymbolTable symbols) {
        this.symbols = symbols;
    }

    static void check(List<Declaration> declarations, SymbolTable symbols) {
        Set<String> used = new HashSet<>();
        for (Declaration declaration : declarations) {
            uses(declaration).forEach(name -> used.add(name.name().folded()));
        }
        Definitions definitions = new Definitions(symbols);
        declarations.stream()
                .filter(each -> !used.contains(each.name().name().folded()))
                .forEach(definitions::check);
        declarations.forEach(definitions::check);
    }

    private void check(Declaration root) {
        if (!checked.add(root)) {
            return;
        }
        Binder.check(root, symbols);
        Deque<Declaration> reached = new ArrayDeque<>(List.of(root));
        while (!reached.isEmpty()) {
            for (RelationName name : uses(reached.pop())) {
                Declaration declaration = symbols.resolve(name, root.location());
                if (checked.add(declaration)) {
                    reached.push(declaration);
                }
            }
        }
    }

    /** The declarations that a body is sure to use. A name that it also defines may mean either. */
    private static List<RelationName> uses(Declaration declaration) {
        RelNode body = declaration instanceof View view
                ? view.body()
                : declaration instanceof TableFunction function ? function.body() : null;
        if (body == null) {
            return List.of();
        }
        List<RelationName> names = new ArrayList<>();
        Set<String> local = new HashSet<>();
        for (AstNode node : Parts.list(body, RelNode::children)) {
            if (node instanceof RelationNode relation) {
                names.add(relation.name());
            } else if (node instanceof ViewNode view) {
                names.add(view.name());
            } else if (node instanceof RelationFunctionCall call) {
                names.add(new RelationName(null, call.name()));
            } else if (node instanceof WithNode with) {
                local.add(with.name().folded());
            } else if (node instanceof RecursionNode recursion) {
                local.add(recursion.name().folded());
            }
        }
        names.removeIf(name -> local.contains(name.name().folded()));
        return names;
    }
}
