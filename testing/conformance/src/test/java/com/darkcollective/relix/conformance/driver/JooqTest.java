package com.darkcollective.relix.conformance.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.jooq.impl.DSL.field;
import static org.jooq.impl.DSL.max;
import static org.jooq.impl.DSL.multiset;
import static org.jooq.impl.DSL.name;
import static org.jooq.impl.DSL.partitionBy;
import static org.jooq.impl.DSL.rank;
import static org.jooq.impl.DSL.select;
import static org.jooq.impl.DSL.table;

import com.zaxxer.hikari.HikariDataSource;
import java.math.BigDecimal;
import java.sql.Connection;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jooq.Cursor;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Record;
import org.jooq.ResultQuery;
import org.jooq.SQLDialect;
import org.jooq.Table;
import org.jooq.conf.StatementType;
import org.jooq.exception.DataAccessException;
import org.jooq.impl.DSL;
import org.jooq.impl.SQLDataType;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** jOOQ, which is left to find its dialect from the connection. Its JSON has each field's name and type, and the rows. */
class JooqTest {
    private static final Table<Record> SHOP = table(name("shop"));
    private static final Field<Integer> SHOP_ID = field(name("shop", "id"), SQLDataType.INTEGER);
    private static final Field<String> NAME = field(name("shop", "name"), SQLDataType.CLOB);

    private static final Table<Record> SALE = table(name("sale"));
    private static final Field<Integer> SALE_ID = field(name("sale", "id"), SQLDataType.INTEGER);
    private static final Field<Integer> SOLD_BY = field(name("sale", "shop"), SQLDataType.INTEGER);
    private static final Field<BigDecimal> AMOUNT = field(name("sale", "amount"), SQLDataType.NUMERIC);
    private static final Field<LocalDate> SOLD = field(name("sale", "sold"), SQLDataType.LOCALDATE);

    private static BothWays<HikariDataSource> pools;

    @BeforeAll
    static void open() {
        System.setProperty("org.jooq.no-logo", "true");
        System.setProperty("org.jooq.no-tips", "true");
        pools = BothWays.open(Sales::pool);
    }

    @AfterAll
    static void close() throws Exception {
        BothWays.close(pools);
    }

    @Test
    void findsItsDialect() throws Exception {
        assertThat(pools.<SQLDialect>same(undone(DSLContext::family))).isEqualTo(SQLDialect.POSTGRES);
    }

    @Test
    void readsTheCatalog() throws Exception {
        assertThat(pools.<String>same(undone(jooq -> {
                    Table<?> sale = jooq.meta().getTables("sale").get(0);
                    return Arrays.stream(sale.fields()).map(Field::getDataType).toList() + " " + sale.getPrimaryKey();
                })))
                .contains("jsonb", "sale_pkey");
    }

    @ParameterizedTest
    @EnumSource
    void aSubqueryIsRewritten(StatementType type) throws Exception {
        assertThat(pools.<String>sameRewritten(undone(jooq -> {
                    jooq.settings().setStatementType(type);
                    return largestSales(jooq).fetch().formatJSON();
                })))
                .contains("[27,\"shop 28\",249.75,\"2024-01-28\"]");
    }

    @Test
    void aRewriteIsReadThroughACursor() throws Exception {
        assertThat(pools.<List<String>>sameRewritten(undone(jooq -> {
                    try (Cursor<?> cursor = largestSales(jooq).fetchSize(4).fetchLazy()) {
                        return cursor.stream().map(Record::formatJSON).toList();
                    }
                })))
                .hasSize(20);
    }

    @Test
    void plainSqlTakesItsTypesFromARewritesMetadata() throws Exception {
        assertThat(pools.<String>sameRewritten(
                        undone(jooq -> jooq.fetch("""
                        SELECT s.*, amount * 2, tags FROM sale s JOIN shop ON shop.id = s.shop
                        WHERE amount = (SELECT min(amount) FROM sale o WHERE o.shop = s.shop) AND s.id > ? ORDER BY 1""", 10).formatJSON())))
                .contains("\"?column?\"", "JSONB");
    }

    @Test
    void nestsCollections() throws Exception {
        assertThat(pools.<String>same(undone(jooq -> jooq.select(
                                NAME,
                                multiset(select(SALE_ID, AMOUNT)
                                                .from(SALE)
                                                .where(SOLD_BY.eq(SHOP_ID))
                                                .orderBy(SALE_ID)
                                                .limit(2))
                                        .as("sales"))
                        .from(SHOP)
                        .where(SHOP_ID.in(2, 3))
                        .orderBy(SHOP_ID)
                        .fetch()
                        .formatJSON())))
                .contains("shop 2", "9.25");
    }

    @Test
    void seeksPastAKeyAndRanks() throws Exception {
        assertThat(pools.<List<List<Object>>>same(undone(jooq -> jooq.select(
                                SALE_ID, rank().over(partitionBy(SOLD_BY).orderBy(AMOUNT)))
                        .from(SALE)
                        .orderBy(SOLD, SALE_ID)
                        .seek(LocalDate.of(2024, 1, 2), 301)
                        .limit(3)
                        .fetch(Record::intoList))))
                .map(row -> row.get(0))
                .containsExactly(601, 901, 2);
    }

    @Test
    void writesInBatchesAndReturnsKeys() throws Exception {
        assertThat(pools.<List<Object>>same(undone(jooq -> List.of(
                        jooq.insertInto(SHOP, NAME)
                                .values("new")
                                .returningResult(SHOP_ID)
                                .fetchSingle()
                                .value1(),
                        Arrays.toString(jooq.batch(jooq.deleteFrom(SALE).where(SOLD_BY.eq(0)))
                                .bind(1)
                                .bind(99)
                                .execute()),
                        jooq.fetchCount(SALE)))))
                .containsExactly(51, "[20, 0]", 980);
    }

    @Test
    void goesOnAfterAnErrorInANestedTransaction() throws Exception {
        assertThat(pools.<List<Object>>sameRewritten(pool -> DSL.using(pool, SQLDialect.POSTGRES)
                        .transactionResult(outer -> {
                            DataAccessException failure = catchThrowableOfType(
                                    DataAccessException.class,
                                    () -> outer.dsl()
                                            .transaction(inner -> inner.dsl().fetch("SELECT price FROM sale")));
                            return List.of(
                                    failure.sqlState(),
                                    failure.getMessage(),
                                    largestSales(outer.dsl()).fetch().size());
                        })))
                .startsWith("42703")
                .endsWith(20);
    }

    private static ResultQuery<?> largestSales(DSLContext jooq) {
        return jooq.select(SALE_ID, NAME, AMOUNT, SOLD)
                .from(SALE)
                .join(SHOP)
                .on(SHOP_ID.eq(SOLD_BY))
                .where(SOLD.ge(LocalDate.of(2024, 1, 10)))
                .and(AMOUNT.eq(select(max(field(name("other", "amount"), SQLDataType.NUMERIC)))
                        .from(SALE.as("other"))
                        .where(field(name("other", "shop"), SQLDataType.INTEGER).eq(SOLD_BY))))
                .orderBy(AMOUNT.desc(), SALE_ID)
                .limit(20);
    }

    /** In a transaction, which the pool rolls back. */
    private static <T> BothWays.Work<HikariDataSource, T> undone(Function<DSLContext, T> work) {
        return pool -> {
            try (Connection connection = pool.getConnection()) {
                connection.setAutoCommit(false);
                return work.apply(DSL.using(connection));
            }
        };
    }
}
