package com.darkcollective.relix.optimizer.internal.equality;

import com.darkcollective.relix.analysis.columns.ColumnMap;
import com.darkcollective.relix.ast.Column;
import org.jspecify.annotations.Nullable;

/** Union-find over the columns of one region, with one fact for each class. */
final class EqualityClasses {
    /** A column in its class. */
    static final class Member {
        private final EqualityClasses owner;
        private Member parent = this;
        private @Nullable Fact fact;

        private Member(EqualityClasses owner) {
            this.owner = owner;
        }

        private Member root() {
            Member member = this;
            while (member.parent != member) {
                member.parent = member.parent.parent;
                member = member.parent;
            }
            return member;
        }
    }

    /** Shared by all regions. A column that one region hands to another has a member in each, in turn. */
    private final ColumnMap<Member> members;

    EqualityClasses(ColumnMap<Member> members) {
        this.members = members;
    }

    void equate(Column first, Column second) {
        member(second).root().parent = member(first).root();
    }

    /** Adds a fact, once every equality has been. Says whether its column is equal to any other. */
    boolean add(Column column, Fact fact) {
        Member member = existing(column);
        if (member != null && member.root().fact == null) {
            member.root().fact = fact;
        }
        return member != null;
    }

    @Nullable
    Fact factOf(Column column) {
        Member member = existing(column);
        return member == null ? null : member.root().fact;
    }

    private @Nullable Member existing(Column column) {
        Member member = members.get(column);
        return member != null && member.owner == this ? member : null;
    }

    private Member member(Column column) {
        Member member = existing(column);
        if (member == null) {
            member = new Member(this);
            members.put(column, member);
        }
        return member;
    }
}
