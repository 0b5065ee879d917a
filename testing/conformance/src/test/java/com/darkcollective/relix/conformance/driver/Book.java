package com.darkcollective.relix.conformance.driver;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.UUID;

/** Its key comes from a sequence, so it is inserted in batches. Hibernate makes no index on its author. */
@Entity
class Book {
    enum Binding {
        CLOTH,
        PAPER
    }

    @Id
    @GeneratedValue(strategy = GenerationType.SEQUENCE)
    Long id;

    @ManyToOne(optional = false)
    Author author;

    String title;

    @Column(precision = 8, scale = 2)
    BigDecimal price;

    @Enumerated(EnumType.STRING)
    Binding binding;

    LocalDate published;
    Instant stocked;
    UUID code;

    Book() {}

    Book(Author author, int number) {
        this.author = author;
        this.title = "Tome " + number;
        this.price = number % 17 == 0 ? null : BigDecimal.valueOf(500 + number * 37 % 2000, 2);
        this.binding = Binding.values()[number % 2];
        this.published = LocalDate.of(1990, 1, 1).plusDays(number);
        this.stocked = Instant.parse("2020-03-08T00:00:00.123456Z").plusSeconds(60L * number);
        this.code = new UUID(number, number);
    }

    @Override
    public String toString() {
        return "%d %s %s %s %s %s %s".formatted(id, title, price, binding, published, stocked, code);
    }
}
