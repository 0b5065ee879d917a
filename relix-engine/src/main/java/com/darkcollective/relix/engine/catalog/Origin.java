package com.darkcollective.relix.engine.catalog;

import com.darkcollective.relix.ast.Name;

/** Where a part of a plan is fetched from: a database, or a scan of a connector's table. */
public interface Origin {
    /** That of its source. */
    Name name();
}
