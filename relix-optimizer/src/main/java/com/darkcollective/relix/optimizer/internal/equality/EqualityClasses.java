package com.darkcollective.relix.optimizer.internal.equality;

import com.darkcollective.relix.analysis.columns.ColumnMap;
import com.darkcollective.relix.ast.Column;
import com.darkcollective.relix.ast.internal.FixedList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Union-find over the columns of one region, with the best facts of each class. */
final class EqualityClasses {
    /** A column in its class. */
    static final class Member {
        private final EqualityClasses owner;
        private Member parent = this;
        private List<Fact> facts = FixedList.of();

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

    /** Adds a fact, once every equality has been. A value makes every other fact needless. */
    void add(Column column, Fact fact) {
        Member member = existing(column);
        if (member == null) {
            return;
        }
        Member root = member.root();
        for (Fact known : root.facts) {
            if (known.form() == Fact.Form.VALUE || (known.form() == fact.form() && !fact.isTighterThan(known))) {
                return;
            }
        }
        root.facts = fact.form() == Fact.Form.VALUE
                ? FixedList.of(fact)
                : Stream.concat(root.facts.stream().filter(known -> known.form() != fact.form()), Stream.of(fact))
                        .toList();
    }

    List<Fact> factsOf(Column column) {
        Member member = existing(column);
        return member == null ? FixedList.of() : member.root().facts;
    }

    private @Nullable Member existing(Column column) {
        Member member = members.get(column);
        return member != null && member.owner == this ? member : null;
    }

    /** The member for a column, made if it has none. Only members keep facts. */
    Member member(Column column) {
        Member member = existing(column);
        if (member == null) {
            member = new Member(this);
            members.put(column, member);
        }
        return member;
    }
}
