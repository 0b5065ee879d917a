package com.darkcollective.relix.release.manual;

import com.darkcollective.relix.release.Finished;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Runs a program as a reader would in a clone, but in a folder that takes the files which it writes. */
final class Reader {
    private static final List<String> LINKED = List.of("relix", "docs");

    private Reader() {}

    static Finished runs(Path folder, Object... command) throws IOException, InterruptedException {
        for (String name : LINKED) {
            Files.createSymbolicLink(folder.resolve(name), Page.ROOT.resolve(name));
        }
        try {
            ProcessBuilder program = Finished.builder(command).directory(folder.toFile());
            program.environment().put("JAVA_HOME", System.getProperty("java.home"));
            return Finished.process(program);
        } finally {
            for (String name : LINKED) {
                Files.delete(folder.resolve(name));
            }
        }
    }
}
