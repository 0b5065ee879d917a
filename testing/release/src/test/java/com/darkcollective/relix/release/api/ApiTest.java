package com.darkcollective.relix.release.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.darkcollective.relix.ast.AstNode;
import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleDescriptor.Requires;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the libraries and the command to the listings in {@code testing/release/api}. */
class ApiTest {
    private static final String RECORD = "relix.api.record";

    @ParameterizedTest
    @MethodSource("com.darkcollective.relix.release.api.Published#libraries")
    void aLibraryKeepsItsApi(Published library) throws IOException {
        Listing module = moduleFacts(library);
        List<Class<?>> types = library.types();
        Set<String> own = types.stream().map(Class::getCanonicalName).collect(Collectors.toSet());
        Listing promised = Promise.ofTheManual()
                .within(Signatures.declaredBy(exported()))
                .where((type, fact) -> own.contains(type));
        hold(library.artifact(), module.plus(promised), module.plus(Signatures.offeredBy(types)));
    }

    /** A program that walks a plan meets every class of node, so those are exported though the manual names few. */
    @Test
    void nothingIsExportedThatNoSignatureNeeds() throws IOException {
        Listing declared = Signatures.declaredBy(exported());
        Listing promised = Promise.ofTheManual().within(declared);
        assertThat(exported())
                .filteredOn(type -> !AstNode.class.isAssignableFrom(type))
                .filteredOn(type -> promised.where((subject, fact) -> subject.equals(type.getCanonicalName()))
                        .facts()
                        .findAny()
                        .isEmpty())
                .filteredOn(type -> declared.where((subject, fact) -> !subject.equals(type.getCanonicalName()))
                        .facts()
                        .noneMatch(fact -> fact.matches(".*\\b" + type.getSimpleName() + "\\b.*")))
                .isEmpty();
    }

    private static List<Class<?>> exported() {
        return Published.libraries().stream()
                .flatMap(library -> library.types().stream())
                .toList();
    }

    @Test
    void theCommandKeepsItsOptions() throws IOException {
        Listing options = CommandOptions.list();
        hold("relix-cli", options, options);
    }

    private static void hold(String artifact, Listing declared, Listing offered) throws IOException {
        Path file = Published.ROOT.resolve("testing/release/api/" + artifact + ".txt");
        Listing recorded = Listing.parse(Files.readAllLines(file));
        if (Boolean.getBoolean(RECORD)) {
            recorded = recorded.plus(declared); // Recording only ever adds.
            Files.writeString(file, recorded.toString());
        }
        assertThat(recorded.notIn(offered))
                .as("what programs may rely on, and %s no longer offers", artifact)
                .isEmpty();
        assertThat(declared.notIn(recorded))
                .as("what is new in %s; to keep it for good, run the build with -D%s=true", artifact, RECORD)
                .isEmpty();
    }

    private static Listing moduleFacts(Published library) {
        ModuleDescriptor descriptor = library.descriptor();
        Listing listing = new Listing();
        String subject = "module " + descriptor.name();
        library.packages().forEach(name -> listing.add(subject, List.of("exports " + name)));
        descriptor.requires().stream()
                .filter(requires -> requires.modifiers().contains(Requires.Modifier.TRANSITIVE))
                .forEach(requires -> listing.add(subject, List.of("requires transitive " + requires.name())));
        return listing;
    }
}
