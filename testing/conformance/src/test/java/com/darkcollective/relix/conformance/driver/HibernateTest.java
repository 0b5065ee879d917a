package com.darkcollective.relix.conformance.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import jakarta.persistence.LockModeType;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.hibernate.LockMode;
import org.hibernate.Session;
import org.hibernate.SessionFactory;
import org.hibernate.cfg.Configuration;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.exception.ConstraintViolationException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Hibernate, told nothing but the URL. */
class HibernateTest {
    private static final int AUTHORS = 60;
    private static final int BOOKS_EACH = 20;

    /** PostgreSQL would scan the books once for each book. */
    private static final String DEARER_THAN_USUAL = """
            from Book b join fetch b.author
            where b.published >= :since and b.price > (select avg(o.price) from Book o where o.author = b.author)
            order by b.price desc, b.id""";

    private static final Logger LOG = Logger.getLogger("org.hibernate");

    private static BothWays<SessionFactory> hibernate;

    @BeforeAll
    static void createTheSchemaAndInsert() {
        LOG.setLevel(Level.SEVERE);
        hibernate = BothWays.open(url -> {
            SessionFactory factory = new Configuration()
                    .addAnnotatedClass(Author.class)
                    .addAnnotatedClass(Book.class)
                    .setProperty("jakarta.persistence.jdbc.url", url)
                    .setProperty("hibernate.hbm2ddl.auto", "create-only")
                    .setProperty("hibernate.hbm2ddl.halt_on_error", "true")
                    .setProperty("hibernate.jdbc.batch_size", "50")
                    .buildSessionFactory();
            factory.inTransaction(HibernateTest::insert);
            factory.inTransaction(session ->
                    session.createNativeMutationQuery("ANALYZE author, book").executeUpdate());
            return factory;
        });
    }

    private static void insert(Session session) {
        for (int i = 0; i < AUTHORS; i++) {
            Author author = new Author("Author " + i, i % 3 == 0 ? null : "Leeds");
            for (int j = 0; j < BOOKS_EACH; j++) {
                author.books.add(new Book(author, i * BOOKS_EACH + j));
            }
            session.persist(author);
        }
    }

    @AfterAll
    static void close() throws Exception {
        BothWays.close(hibernate);
    }

    @Test
    void findsItsDialectAndValidatesItsSchema() throws Exception {
        assertThat(hibernate.<String>same(factory -> {
                    factory.getSchemaManager().validate();
                    return factory.unwrap(SessionFactoryImplementor.class)
                            .getJdbcServices()
                            .getDialect()
                            .toString();
                }))
                .contains("PostgreSQLDialect");
    }

    @Test
    void readsBackWhatItInserted() throws Exception {
        assertThat(HibernateTest.<List<String>>same(
                        session -> texts(session.createSelectionQuery("from Book order by id", Book.class)
                                .list())))
                .hasSize(AUTHORS * BOOKS_EACH)
                .contains(
                        "2 Tome 1 5.37 PAPER 1990-01-02 2020-03-08T00:01:00.123456Z 00000000-0000-0001-0000-000000000001");
        assertThat(HibernateTest.<String>same(
                        session -> session.find(Author.class, 2L).toString()))
                .isEqualTo("2 Author 1 of Leeds");
    }

    @Test
    void fetchesACollectionByAJoin() throws Exception {
        assertThat(HibernateTest.<List<List<String>>>same(session -> session
                        .createSelectionQuery(
                                "from Author a left join fetch a.books where a.name in :names order by a.name",
                                Author.class)
                        .setParameterList("names", List.of("Author 3", "Author 4", "Nobody"))
                        .list()
                        .stream()
                        .map(author -> texts(author.books))
                        .toList()))
                .hasSize(2)
                .allSatisfy(books -> assertThat(books).hasSize(BOOKS_EACH));
    }

    @Test
    void pages() throws Exception {
        assertThat(HibernateTest.<List<Long>>same(
                        session -> session.createSelectionQuery("select id from Book order by id desc", Long.class)
                                .setFirstResult(10)
                                .setMaxResults(3)
                                .list()))
                .containsExactly(1190L, 1189L, 1188L);
    }

    @Test
    void pagesThroughAFetchJoinThatIsRewritten() throws Exception {
        for (int first : List.of(0, 25, 50)) {
            assertThat(hibernate.<List<String>>sameRewritten(factory -> factory.fromTransaction(session -> session
                            .createSelectionQuery(DEARER_THAN_USUAL, Book.class)
                            .setParameter("since", LocalDate.of(1990, 2, 1))
                            .setFirstResult(first)
                            .setMaxResults(25)
                            .list()
                            .stream()
                            .map(book -> book + " by " + book.author)
                            .toList())))
                    .hasSize(25);
        }
    }

    @Test
    void aRewriteSeesWhatTheTransactionHasWritten() throws Exception {
        assertThat(hibernate.<String>sameRewritten(factory -> undone(factory, session -> {
                    session.find(Book.class, 700L).price = new BigDecimal("999.99");
                    return session.createSelectionQuery(DEARER_THAN_USUAL, Book.class)
                            .setParameter("since", LocalDate.of(1990, 1, 1))
                            .list()
                            .get(0)
                            .toString();
                })))
                .startsWith("700 Tome 699 999.99");
    }

    @Test
    void aPessimisticLockKeepsOthersOut() throws Exception {
        assertThat(hibernate.<List<Object>>same(factory -> undone(factory, holder -> {
                    holder.find(Author.class, 1L, LockModeType.PESSIMISTIC_WRITE);
                    Throwable refusal = catchThrowable(() -> undone(
                            factory,
                            other -> other.find(
                                    Author.class,
                                    1L,
                                    LockModeType.PESSIMISTIC_WRITE,
                                    Map.of("jakarta.persistence.lock.timeout", 0))));
                    List<Long> free = undone(
                            factory,
                            other -> other
                                    .createSelectionQuery("from Author where id <= 3 order by id", Author.class)
                                    .setHibernateLockMode(LockMode.UPGRADE_SKIPLOCKED)
                                    .list()
                                    .stream()
                                    .map(author -> author.id)
                                    .toList());
                    return List.of(refusal.getClass().getSimpleName(), free);
                })))
                .containsExactly("PessimisticLockException", List.of(2L, 3L));
    }

    @Test
    void anOptimisticLockNoticesAnotherWriter() throws Exception {
        assertThat(hibernate.<String>same(factory -> undone(factory, slow -> {
                    slow.find(Author.class, 60L).town = "York";
                    factory.inTransaction(quick -> quick.find(Author.class, 60L).town = "Hull");
                    return catchThrowable(slow::flush).getClass().getSimpleName();
                })))
                .isEqualTo("OptimisticLockException");
    }

    @Test
    void namesTheConstraintThatAnInsertBreaks() throws Exception {
        assertThat(HibernateTest.<List<String>>same(session -> {
                    ConstraintViolationException broken = catchThrowableOfType(
                            ConstraintViolationException.class, () -> session.persist(new Author("Author 1", null)));
                    return List.of(broken.getSQLState(), broken.getConstraintName());
                }))
                .containsExactly("23505", "author_name_key");
    }

    @Test
    void countsTheRowsOfABulkUpdate() throws Exception {
        assertThat(HibernateTest.<Integer>same(session -> session.createMutationQuery(
                                "update Book set price = price * 2 where author.id = :author")
                        .setParameter("author", 5L)
                        .executeUpdate()))
                .isEqualTo(BOOKS_EACH);
    }

    private static <T> T same(Function<Session, T> work) throws Exception {
        return hibernate.same(factory -> undone(factory, work));
    }

    /** In a transaction that is rolled back. */
    private static <T> T undone(SessionFactory factory, Function<Session, T> work) {
        try (Session session = factory.openSession()) {
            session.beginTransaction();
            try {
                return work.apply(session);
            } finally {
                session.getTransaction().rollback();
            }
        }
    }

    private static List<String> texts(List<?> entities) {
        return entities.stream().map(String::valueOf).toList();
    }
}
