package com.darkcollective.relix.sql.translate;

import com.darkcollective.relix.analysis.BindingException;
import com.darkcollective.relix.analysis.ColumnFactory;
import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.analysis.typing.Coercions;
import com.darkcollective.relix.analysis.typing.TypeRules;
import com.darkcollective.relix.ast.internal.DeepStack;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.ast.source.SourceText;
import com.darkcollective.relix.ast.source.SyntaxException;
import com.darkcollective.relix.sql.dialect.Semantics;

/** What the translators of one query share. */
final class Translation {
    final SourceText source;
    final Semantics semantics;
    final SymbolTable symbols;
    final ColumnFactory columns = new ColumnFactory();
    final Coercions coercions = new Coercions(true);
    final TypeRules types;
    private int depth;

    Translation(SourceText source, Semantics semantics, SymbolTable symbols) {
        this.source = source;
        this.semantics = semantics;
        this.symbols = symbols;
        this.types = new TypeRules(symbols.functions(), coercions);
    }

    /** Counts a level of recursion, which {@link #leave} ends, and gives its place. */
    SourceLocation enter(int at) {
        SourceLocation location = source.at(at);
        DeepStack.reach(++depth, location);
        return location;
    }

    void leave() {
        depth--;
    }

    BindingException error(String problem, int at) {
        return new BindingException(problem, source.at(at));
    }

    SyntaxException unsupported(String feature, int at) {
        return new SyntaxException(feature + " is not supported", source.at(at));
    }
}
