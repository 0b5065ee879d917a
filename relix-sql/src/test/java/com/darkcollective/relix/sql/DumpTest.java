package com.darkcollective.relix.sql;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.analysis.SymbolTable;
import com.darkcollective.relix.ast.RelationName;
import com.darkcollective.relix.ast.Type;
import com.darkcollective.relix.ast.script.Table;
import com.darkcollective.relix.ast.script.TableColumn;
import com.darkcollective.relix.ast.source.RelixException;
import com.darkcollective.relix.ast.source.SourceLocation;
import com.darkcollective.relix.ast.source.SourceText;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A text in the shape that pg_dump gives, read as a schema. */
class DumpTest {
    private static final SqlScript DUMP =
            Sql.reader(InputDialect.POSTGRESQL).readLeniently(new SourceText("dump.sql", """
            \\restrict abc
            SET standard_conforming_strings = on;
            SELECT pg_catalog.set_config('search_path', '', false);
            CREATE TYPE public.mood AS ENUM ('sad', 'glad');
            CREATE FUNCTION public.one() RETURNS integer LANGUAGE plpgsql AS $$ BEGIN RETURN 1; END; $$;
            CREATE FUNCTION public.two() RETURNS integer LANGUAGE sql
                BEGIN ATOMIC SELECT 1 AS end; SELECT CASE WHEN true THEN 2 END; END;
            CREATE TABLE public.person (
                id integer NOT NULL,
                mood public.mood DEFAULT 'glad'::public.mood,
                tags text[] DEFAULT '{}'::text[] NOT NULL,
                term interval year to month,
                CONSTRAINT positive CHECK ((id > 0))
            );
            ALTER TABLE public.person OWNER TO admin;
            CREATE TABLE public.animal (id integer NOT NULL);
            CREATE TABLE public.cat (lives integer) INHERITS (public.animal);
            CREATE VIEW public.ids AS SELECT person.id FROM public.person;
            CREATE VIEW public.odd AS SELECT NULL::integer AS id;
            CREATE VIEW public.over_odd AS SELECT odd.id FROM public.odd;
            ALTER TABLE ONLY public.ids ALTER COLUMN id SET DEFAULT 1;
            ALTER TABLE ONLY public.person ADD CONSTRAINT person_pkey PRIMARY KEY (id);
            ALTER TABLE ONLY public.animal ADD CONSTRAINT animal_pkey PRIMARY KEY (id);
            CREATE OR REPLACE VIEW public.odd AS SELECT person.id FROM public.person WHERE (XMLFOREST(person.id) IS NULL);
            GRANT SELECT ON TABLE public.person TO PUBLIC;
            \\unrestrict abc
            """), SymbolTable.empty());

    @Test
    void keepsKeysAndUnknownTypes() {
        Table person = table("person");
        assertThat(person.uniqueKeys()).containsExactly(List.of(0));
        assertThat(person.columns())
                .extracting(TableColumn::type)
                .containsExactly(Type.INTEGER, Type.named("public.mood"), Type.named("text[]"), Type.INTERVAL);
        assertThat(DUMP.queries()).isEmpty();
    }

    @Test
    void aKeyDoesNotCoverTheRowsOfHeirs() {
        assertThat(table("animal").uniqueKeys()).isEmpty();
        assertThat(table("cat").columns()).hasSize(2);
    }

    @Test
    void aViewThatCannotBeReadTakesItsStandInAndItsReadersWithIt() {
        assertThat(DUMP.declarations())
                .extracting(each -> each.name().name().text())
                .containsExactly("person", "animal", "cat", "ids");
        assertThat(DUMP.unreadViews())
                .hasSize(2)
                .first()
                .extracting(RelixException::problem)
                .isEqualTo("XMLFOREST is not supported");
    }

    private static Table table(String name) {
        return (Table) DUMP.symbols().resolve(RelationName.of(name), SourceLocation.NONE);
    }
}
