package com.darkcollective.relix.sql.translate.declare;

import com.darkcollective.relix.ast.script.ForeignKey;
import com.darkcollective.relix.sql.translate.scope.RelationKey;
import java.util.ListIterator;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The foreign keys that refer to one table. */
record IncomingForeignKeys(Session session, Relation target) {
    /** Changes each of them or, where the change gives null, drops it. */
    void change(Function<ForeignKey, @Nullable ForeignKey> change) {
        RelationKey name = session.relations.key(target.name);
        for (Relation referrer : target.referrers) {
            TableDraft draft = referrer.draft();
            if (draft == null) {
                continue;
            }
            referrer.changed = true;
            for (ListIterator<ForeignKey> keys = draft.constraints.foreignKeys.listIterator(); keys.hasNext(); ) {
                ForeignKey key = keys.next();
                ForeignKey after = session.relations.key(key.referencedTable()).equals(name) ? change.apply(key) : key;
                if (after == null) {
                    keys.remove();
                } else {
                    keys.set(after);
                }
            }
        }
    }
}
