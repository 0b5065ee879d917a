package com.darkcollective.relix.jdbc.wrapper;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.StringReader;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;
import org.postgresql.PGConnection;
import org.postgresql.util.PGobject;

/** With row filters, every way to the database leads through the router. */
@ParameterizedClass
@MethodSource("com.darkcollective.relix.jdbc.wrapper.Database#enabled")
class SealedConnectionTest {
    private static final String ALL = "SELECT id FROM pay";
    private static final String BY_OWNER = "SELECT id FROM pay WHERE owner = ?";
    private static final String WIPE = "DELETE FROM pay";

    private final Database database;
    private final ScriptedRouter router = new ScriptedRouter(true)
            .rewrite(ALL, "SELECT id FROM pay WHERE owner = 'ada' ORDER BY id")
            .rewrite(BY_OWNER, "SELECT id FROM pay WHERE owner = 'ada' AND owner = ? AND ? = owner ORDER BY id", 1, 1);
    private final Connection connection;

    SealedConnectionTest(Database database) throws SQLException {
        this.database = database;
        this.connection = router.connect(database);
    }

    @AfterEach
    void nothingWasDeleted() throws SQLException {
        try (connection) {
            assertThat(ids(connection.createStatement().executeQuery(ALL))).containsExactly(1, 3);
        }
    }

    private static List<Integer> ids(ResultSet rows) throws SQLException {
        List<Integer> ids = new ArrayList<>();
        while (rows.next()) {
            ids.add(rows.getInt(1));
        }
        return ids;
    }

    private static void refused(ThrowingCallable call) {
        assertThatThrownBy(call).hasFieldOrPropertyWithValue("SQLState", "42501");
    }

    @Test
    void everyCallThatTakesATextIsChecked() throws SQLException {
        Statement statement = connection.createStatement();
        for (String sql : List.of(WIPE, WIPE + "; SELECT 1")) {
            refused(() -> statement.execute(sql));
            refused(() -> statement.executeQuery(sql));
            refused(() -> statement.executeUpdate(sql));
            refused(() -> statement.executeLargeUpdate(sql, new int[] {1}));
            refused(() -> statement.addBatch(sql));
            refused(() -> connection.prepareCall(sql));
            PreparedStatement prepared = connection.prepareStatement(sql);
            assertThat(prepared.getMetaData()).isNull();
            refused(prepared::getParameterMetaData);
            refused(prepared::execute);
            refused(prepared::executeUpdate);
            refused(prepared::executeLargeUpdate);
            refused(prepared::addBatch);
            refused(prepared::executeBatch);
            assertThatThrownBy(() -> connection.prepareStatement(ALL).execute(sql))
                    .hasMessageContaining("takes no text");
        }
        refused(() -> statement.execute(ALL, new String[] {"id"}));
        refused(() -> connection.prepareStatement(ALL, new String[] {"id"}).executeQuery());
        refused(() -> connection.createStatement(ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_UPDATABLE));
        refused(() -> connection.prepareStatement(ALL, ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_UPDATABLE));
    }

    @Test
    void noObjectLeadsToTheRealConnection() throws SQLException {
        ResultSet rows = connection.prepareStatement(ALL).executeQuery();
        assertThat(rows.getStatement().getConnection()).isSameAs(connection);
        assertThat(connection.getMetaData().getConnection()).isSameAs(connection);
        assertThat(connection.getMetaData().getURL()).isNull();
        assertThat(connection.unwrap(Connection.class)).isSameAs(connection);
        assertThat(connection).isNotInstanceOf(PGConnection.class);
        // SQLite's metadata is its result set.
        assertThat(rows.getMetaData()).isNotInstanceOf(ResultSet.class);
        refused(() -> rows.getMetaData().unwrap(ResultSet.class));
        try (Connection plain = DriverManager.getConnection(database.url())) {
            assertThat(connection.isWrapperFor(plain.getClass())).isFalse();
            refused(() -> connection.unwrap(plain.getClass()));
        }
        Statement ofMetadata =
                connection.getMetaData().getTables(null, null, "pay", null).getStatement();

        assertThat(ofMetadata.getConnection()).isSameAs(connection);
        refused(() -> ofMetadata.execute(WIPE));
    }

    @Test
    void norDoesAnArray() throws SQLException {
        assumeTrue(database == Database.POSTGRESQL, "needs PostgreSQL");
        router.rewrite("SELECT ?", "SELECT ?", 1);
        java.sql.Array made = connection.createArrayOf("int4", new Integer[] {1, 2});
        PreparedStatement statement = connection.prepareStatement("SELECT ?");
        statement.setArray(1, made);
        ResultSet rows = statement.executeQuery();
        rows.next();
        for (java.sql.Array array : List.of(made, rows.getArray(1), (java.sql.Array) rows.getObject(1))) {
            assertThat((Object[]) array.getArray()).containsExactly(1, 2);
            assertThat(array.getResultSet().getStatement().getConnection()).isSameAs(connection);
        }
    }

    @Test
    void aRealFilterHoldsForEveryKindOfValue() throws SQLException {
        assumeTrue(database == Database.POSTGRESQL, "needs PostgreSQL");
        String url = database.url();
        database.fill(DriverManager.getConnection(url)).close();
        try (Connection filtered = DriverManager.getConnection(url.replace("jdbc:", "jdbc:relix:")
                + "&relix.rowFilter=pay WHERE owner = :who&relix.filterValue.who=ada")) {
            PreparedStatement statement =
                    filtered.prepareStatement("SELECT id FROM pay WHERE owner IN (?, ?) ORDER BY id");
            PGobject name = new PGobject();
            name.setType("text");
            name.setValue("ada");
            statement.setObject(1, name);
            name.setValue("cy");
            statement.setCharacterStream(2, new StringReader("bob"));
            ResultSet rows = statement.executeQuery();
            assertThat(ids(rows)).containsExactly(1, 3);
            assertThat(rows.getMetaData().getTableName(1)).isEqualTo("pay");
            refused(() -> rows.getStatement().getConnection().createStatement().execute(WIPE));
            refused(() -> filtered.unwrap(PGConnection.class));
        }
    }

    @Test
    void aStreamServesEveryUseAndEveryExecution() throws SQLException {
        PreparedStatement statement = connection.prepareStatement(BY_OWNER);
        statement.setCharacterStream(1, new StringReader("adam"), 3);
        assertThat(ids(statement.executeQuery())).containsExactly(1, 3);
        assertThat(ids(statement.executeQuery())).containsExactly(1, 3);
        statement.setString(1, "bob");
        assertThat(ids(statement.executeQuery())).isEmpty();
    }

    @Test
    void whatIsAdmittedRunsWithItsValuesAsTheyWereSet() throws SQLException {
        connection.createStatement().execute("CREATE TABLE note (id integer, at_ timestamp)");
        PreparedStatement insert = connection.prepareStatement("INSERT INTO note VALUES (?, ?)");
        java.sql.Timestamp moment = new java.sql.Timestamp(86_400_000);
        insert.setTimestamp(2, moment);
        for (int id = 7; id < 9; id++) {
            insert.setInt(1, id);
            insert.addBatch();
            moment.setTime(2 * moment.getTime());
        }
        assertThat(insert.executeBatch()).containsExactly(1, 1);
        assertThat(insert.executeUpdate()).isEqualTo(1);
        router.rewrite("notes", "SELECT sum(id) FROM note GROUP BY at_");
        assertThat(ids(connection.createStatement().executeQuery("notes"))).containsExactly(23);
    }
}
