package com.darkcollective.relix.sql.dialect;

import com.darkcollective.relix.ast.Name;
import java.util.Set;

/** Which names can be written without quotes. A word that any dialect reserves is quoted in all. */
final class Identifiers {
    private static final Set<String> RESERVED = Set.of("""
            abort action add after all alter always analyse analyze and anti any array as asc asof asymmetric at attach \
            authorization autoincrement before begin between bigint binary bit boolean both by call cascade case cast char \
            character check coalesce collate collation column columns commit concurrently conflict constraint create cross \
            cube current current_catalog current_date current_role current_schema current_time current_timestamp \
            current_user database dec decimal default deferrable deferred delete desc describe detach distinct div do drop \
            each else end escape except exclude exclusive execute exists explain extract fail false fetch filter first float \
            following for foreign freeze from full generated glob grant greatest group grouping groups having if ignore \
            ilike immediate in index indexed initially inner inout insert instead int integer intersect interval into is \
            isnull join key lambda last lateral leading least left like limit localtime localtimestamp map match \
            materialized minus national natural nchar no none normalize not nothing notnull null nullif nulls numeric of \
            offset on only or order others out outer over overlaps overlay partition pivot pivot_longer pivot_wider placing \
            plan position positional pragma preceding precision primary qualify query raise range real recursive references \
            regexp reindex release rename replace restrict returning right rlike rollback rollup row rows savepoint select \
            semi session_user set setof show similar smallint some struct substring summarize symmetric system_user table \
            tablesample temp temporary then ties time timestamp to trailing transaction treat trigger trim true try_cast \
            unbounded union unique unknown unpack unpivot update user using vacuum values varchar variadic verbose view \
            virtual when where window with within without""".split(" ", -1));

    private Identifiers() {}

    static boolean isPlain(Name name) {
        return isWord(name.text()) && !RESERVED.contains(name.folded());
    }

    static boolean isWord(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (!((c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || (i > 0 && c >= '0' && c <= '9'))) {
                return false;
            }
        }
        return !text.isEmpty();
    }

    static String quoted(String text, String quote) {
        return quote + (text.contains(quote) ? text.replace(quote, quote + quote) : text) + quote;
    }
}
