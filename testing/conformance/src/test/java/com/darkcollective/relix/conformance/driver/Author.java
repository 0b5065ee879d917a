package com.darkcollective.relix.conformance.driver;

import jakarta.persistence.CascadeType;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.OneToMany;
import jakarta.persistence.OrderBy;
import jakarta.persistence.Version;
import java.util.ArrayList;
import java.util.List;

/** Its key comes back from the insert, as a generated key. */
@Entity
class Author {
    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    Long id;

    @Column(nullable = false, unique = true)
    String name;

    String town;

    @Version
    int version;

    @OneToMany(mappedBy = "author", cascade = CascadeType.PERSIST)
    @OrderBy("id")
    List<Book> books = new ArrayList<>();

    Author() {}

    Author(String name, String town) {
        this.name = name;
        this.town = town;
    }

    @Override
    public String toString() {
        return id + " " + name + " of " + town;
    }
}
