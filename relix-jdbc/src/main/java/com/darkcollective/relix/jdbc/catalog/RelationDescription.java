package com.darkcollective.relix.jdbc.catalog;

import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.engine.catalog.StoredView;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A relation, as one kind of session sees it.
 *
 * @param table under its bare name, if that finds it
 * @param qualified the name that no search path can change
 * @param sharesRowsWith the relations whose rows it may show: those under a view, and parents and heirs
 * @param isPlain whether this role may read all of it, and a read that is left out or repeated makes no difference
 * @param premises the stamps under which all this holds
 */
record RelationDescription(
        Table table,
        RelationName qualified,
        @Nullable StoredView view,
        List<RelationName> sharesRowsWith,
        boolean isPartitioned,
        boolean isPlain,
        Map<String, String> premises) {}
