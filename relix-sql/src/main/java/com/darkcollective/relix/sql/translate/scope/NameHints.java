package com.darkcollective.relix.sql.translate.scope;

import com.darkcollective.relix.ast.Name;
import com.darkcollective.relix.ast.internal.Lists;
import com.darkcollective.relix.ast.internal.NearNames;
import com.darkcollective.relix.ast.internal.Quoting;
import java.util.List;

/** The ends of messages about unknown names. */
public final class NameHints {
    private NameHints() {}

    /** Suggests a near name, or else the quotes that would reach one that differs only in case. */
    public static String near(Name unknown, List<Name> known) {
        for (Name name : known) {
            if (name.matches(unknown)) {
                return "; did you mean " + Quoting.quote(name.text(), '"') + "?";
            }
        }
        return NearNames.hint(unknown.text(), Lists.map(known, Name::text));
    }
}
