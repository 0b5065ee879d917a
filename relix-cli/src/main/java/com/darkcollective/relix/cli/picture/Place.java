package com.darkcollective.relix.cli.picture;

import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.ast.source.SourceText;

/** A location, as a key. */
record Place(SourceText source, int offset) {
    static Place of(SourceLocation location) {
        return new Place(location.source(), location.offset());
    }
}
