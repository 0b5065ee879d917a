package com.darkcollective.relix.testkit.cases;

import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Lists the case files on the class path. */
public final class Cases {
    private Cases() {}

    /** The cases in the algebra notation, which come with this module. */
    public static List<CaseFile> algebra() {
        return in("cases/algebra");
    }

    /** The files of a resource folder, such as {@code cases/sql}, by name. */
    public static List<CaseFile> in(String folder) {
        return in(folder, Cases.class.getClassLoader());
    }

    static List<CaseFile> in(String folder, ClassLoader loader) {
        URL url = loader.getResource(folder);
        if (url == null) {
            throw new IllegalArgumentException("the class path has no folder " + folder);
        }
        try {
            if (url.openConnection() instanceof JarURLConnection entry) {
                try (FileSystem jar =
                        FileSystems.newFileSystem(Path.of(entry.getJarFileURL().toURI()))) {
                    return read(jar.getPath(folder));
                }
            }
            return read(Path.of(url.toURI()));
        } catch (IOException | URISyntaxException e) {
            throw new IllegalStateException("cannot read " + url, e);
        }
    }

    private static List<CaseFile> read(Path folder) throws IOException {
        List<CaseFile> cases = new ArrayList<>();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                cases.add(new CaseFile(String.valueOf(file.getFileName()), Files.readString(file)));
            }
        }
        return cases;
    }
}
