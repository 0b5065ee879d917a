package com.darkcollective.relix.testkit.random;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.internal.Lists;
import java.util.List;

/** What can be read at some place: the columns of the input and of enclosing queries, and the relations of WITHs. */
record Sight(List<Field> own, List<Field> outer, List<Named> named, int nesting) {
    static final Sight NOTHING = new Sight(List.of(), List.of(), List.of(), 0);

    /** A relation that has a name, and the fields that each use of it copies. */
    record Named(Name name, List<Field> fields) {}

    Sight over(List<Field> input) {
        return new Sight(input, outer, named, nesting);
    }

    /** What a subquery or a lateral here sees. */
    Sight inside() {
        return new Sight(List.of(), Lists.concat(own, outer), named, nesting + 1);
    }

    Sight naming(Named relation) {
        return new Sight(own, outer, Lists.concat(named, List.of(relation)), nesting);
    }
}
